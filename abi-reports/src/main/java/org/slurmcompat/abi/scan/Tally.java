package org.slurmcompat.abi.scan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Verdict;

/** Gathers a scan's results. Only the findings grow with the tree. */
final class Tally {
  private static final int GAPS_LISTED = 50;

  private final List<Finding> findings = new ArrayList<>();
  private final Set<Path> reported = new HashSet<>();
  private final Map<String, String> gaps = new TreeMap<>();
  private boolean moreGaps;
  private @Nullable String unreadable;
  private long files;
  private long checked;

  /** Counts a file, and returns the count so far. */
  long met() {
    return ++files;
  }

  /** Records the findings of one file, which several links may have led to. */
  void checked(Path real, List<Finding> ofFile) {
    checked++;
    if (!ofFile.isEmpty() && reported.add(real)) {
      findings.addAll(ofFile);
    }
  }

  void add(Finding finding) {
    findings.add(finding);
  }

  /** Records one sentence for each {@code topic}. */
  void gap(String topic, String sentence) {
    if (gaps.size() < GAPS_LISTED) {
      gaps.putIfAbsent(topic, sentence);
    } else {
      moreGaps |= !gaps.containsKey(topic);
    }
  }

  void unreadable(String cause) {
    unreadable = Objects.requireNonNullElse(unreadable, cause);
    gap(cause, cause);
  }

  Scan result(List<Finding> last) {
    List<String> unseen = new ArrayList<>(gaps.values());
    if (moreGaps) {
      unseen.add("More files and libraries were not seen than these " + GAPS_LISTED + ".");
    }
    List<Finding> sorted =
        Stream.concat(findings.stream(), last.stream())
            .distinct()
            .sorted(Comparator.comparing(Finding::subject))
            .toList();
    return new Scan(new Verdict(sorted, unseen), files, checked, Optional.ofNullable(unreadable));
  }
}
