package org.slurmcompat.abi.gate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.slurmcompat.abi.diff.AbiDiff;
import org.slurmcompat.abi.diff.Summary;
import org.slurmcompat.abi.diff.Usage;
import org.slurmcompat.abi.report.Cause;
import org.slurmcompat.abi.report.Report;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Verdict;
import org.slurmcompat.matrix.software.Libraries;

/** Compares each library of the old side with the one that takes its place. */
final class Comparison {
  private static final int NAMES_LISTED = 10;

  private final Gate.Options options;
  private final Consumers consumers;
  private final List<Finding> findings = new ArrayList<>();
  private final List<String> unseen = new ArrayList<>();
  private Summary summary = Summary.NONE;
  private int compared;

  Comparison(Side old, Side current, Consumers consumers, Gate.Options options) throws IOException {
    this.options = options;
    this.consumers = consumers;
    Set<String> unused = new TreeSet<>();
    Comparator<Library> slurmsFirst = Comparator.comparing(it -> !Libraries.isSlurms(it.name()));
    for (Library library : old.libraries().stream().sorted(slurmsFirst).toList()) {
      if (consumers.isEmpty() || !consumers.of(library).isEmpty()) {
        compare(library, library.successorAmong(current.libraries()));
      } else {
        unused.add(library.name());
      }
    }
    if (!unused.isEmpty()) {
      unseen.add(
          "No consumer uses these libraries, so they were not compared: %s%s."
              .formatted(
                  String.join(", ", unused.stream().limit(NAMES_LISTED).toList()),
                  unused.size() > NAMES_LISTED ? ", ..." : ""));
    }
  }

  Verdict verdict() {
    return new Verdict(findings.stream().distinct().toList(), unseen);
  }

  Report describe(Report report) {
    return summary.addTo(report.with("libraries", compared));
  }

  private void compare(Library library, Optional<Library> successor) throws IOException {
    compared++;
    List<Usage> users = consumers.of(library);
    if (successor.isEmpty()) {
      String usedBy = String.join(", ", users.stream().map(Usage::file).toList());
      findings.add(
          GateRules.LIBRARY_REMOVED
              .error(library.name(), "is gone" + (users.isEmpty() ? "" : Cause.USED_BY + usedBy))
              .causedBy(library.name()));
      return;
    }
    AbiDiff.Result result =
        AbiDiff.compare(
            library.source().read(), successor.get().source().read(), users, options.headers());
    if (options.requireDebug()) {
      result.requireTypes();
    }
    summary = summary.plus(result.summary());
    unseen.addAll(result.verdict().unseen());
    for (Finding finding : result.verdict().findings()) {
      // Two libraries can export one name, and a waiver is for one of them.
      boolean ofLibrary = finding.subject().equals(library.name());
      findings.add(
          ofLibrary ? finding : finding.withSubject(library.name() + ":" + finding.subject()));
    }
  }
}
