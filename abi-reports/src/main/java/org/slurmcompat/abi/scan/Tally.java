package org.slurmcompat.abi.scan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.scan.Census.Kind;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Verdict;

/** Gathers a scan's results. Of these, only the findings grow with the tree. */
final class Tally {
  private static final int GAPS_LISTED = 50;

  private final Set<Finding> findings = new LinkedHashSet<>();
  private final Set<Path> reported = new HashSet<>();
  private final Map<String, String> gaps = new TreeMap<>();
  private final Census judged = new Census();
  private final Census skipped = new Census();
  private boolean moreGaps;
  private @Nullable String unreadable;
  private long files;

  /** Counts a file, and returns the count so far. */
  long met() {
    return ++files;
  }

  void count(Kind kind, String label) {
    (kind.isChecked() ? judged : skipped).add(kind, label);
  }

  /** Records the findings of one file, which several links may have led to. */
  void add(Path real, List<Finding> ofFile) {
    if (!ofFile.isEmpty() && reported.add(real)) {
      ofFile.forEach(this::add);
    }
  }

  /** Files of which the same is said share a cause. */
  void add(Finding finding) {
    findings.add(
        finding.cause().isEmpty()
            ? finding.causedBy(finding.rule().id() + ": " + finding.message())
            : finding);
  }

  void revise(UnaryOperator<Finding> revision) {
    List<Finding> revised = findings.stream().map(revision).toList();
    findings.clear();
    findings.addAll(revised);
  }

  /** Records one sentence for each {@code topic}. */
  void gap(String topic, String sentence) {
    if (gaps.size() < GAPS_LISTED) {
      gaps.putIfAbsent(topic, sentence);
    } else {
      moreGaps |= !gaps.containsKey(topic);
    }
  }

  void gap(String sentence) {
    gap(sentence, sentence);
  }

  /** Records something without which the scan cannot pass. */
  void unreadable(String cause) {
    if (unreadable == null) {
      unreadable = cause;
      gaps.put(cause, cause);
    }
    gap(cause);
  }

  Scan result() {
    List<String> unseen = new ArrayList<>(gaps.values());
    if (moreGaps) {
      unseen.add("More files and libraries were not seen than these " + GAPS_LISTED + ".");
    }
    List<Finding> sorted =
        findings.stream().sorted(Comparator.comparing(Finding::subject)).toList();
    long checked =
        judged.count(Kind.CONFIGURATION) + judged.count(Kind.BINARY) + judged.count(Kind.SCRIPT);
    return new Scan(
        new Verdict(sorted, unseen),
        files,
        checked,
        judged,
        skipped,
        Optional.ofNullable(unreadable));
  }
}
