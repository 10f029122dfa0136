package org.slurmcompat.matrix.rules;

import java.util.List;
import java.util.stream.Stream;

/**
 * The result of a check.
 *
 * @param unseen one sentence for each thing that the check could not look at
 */
public record Verdict(List<Finding> findings, List<String> unseen) {
  public static final Verdict CLEAN = new Verdict(List.of(), List.of());

  public Verdict {
    findings = List.copyOf(findings);
    unseen = List.copyOf(unseen);
  }

  public static Verdict of(List<Finding> findings) {
    return new Verdict(findings, List.of());
  }

  public boolean compatible() {
    return findings.stream().noneMatch(finding -> finding.severity() == Severity.ERROR);
  }

  /** 0 for compatible and 1 for incompatible; a check that cannot run throws instead. */
  public int exitCode() {
    return compatible() ? 0 : 1;
  }

  public Verdict and(Verdict other) {
    return new Verdict(
        Stream.concat(findings.stream(), other.findings.stream()).toList(),
        Stream.concat(unseen.stream(), other.unseen.stream()).distinct().toList());
  }
}
