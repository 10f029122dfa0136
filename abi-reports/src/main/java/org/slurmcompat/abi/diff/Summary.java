package org.slurmcompat.abi.diff;

import org.slurmcompat.abi.report.Report;

/**
 * The counts of a comparison.
 *
 * @param brokenTypes structs, unions and enums whose change breaks users
 */
public record Summary(Counts functions, Counts variables, int brokenTypes) {
  public static final Summary NONE = new Summary(new Counts(0, 0, 0), new Counts(0, 0, 0), 0);

  /** {@code changed} counts symbols whose own kind, size or type changed. */
  public record Counts(int removed, int added, int changed) {
    Counts plus(Counts other) {
      return new Counts(removed + other.removed, added + other.added, changed + other.changed);
    }

    @Override
    public String toString() {
      return "%d removed, %d added, %d changed".formatted(removed, added, changed);
    }
  }

  public Report addTo(Report report) {
    return report
        .with("functions", functions)
        .with("variables", variables)
        .with("brokenTypes", brokenTypes);
  }

  public Summary plus(Summary other) {
    return new Summary(
        functions.plus(other.functions),
        variables.plus(other.variables),
        brokenTypes + other.brokenTypes);
  }
}
