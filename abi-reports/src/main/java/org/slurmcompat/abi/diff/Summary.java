package org.slurmcompat.abi.diff;

import org.slurmcompat.abi.report.Report;

/**
 * The counts of a comparison.
 *
 * @param typed how many symbols had their types compared
 * @param brokenTypes structs, unions and enums whose change breaks users
 */
public record Summary(Counts functions, Counts variables, int typed, int brokenTypes) {
  public static final Summary NONE = new Summary(new Counts(0, 0, 0), new Counts(0, 0, 0), 0, 0);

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
    Report counted = report.with("functions", functions).with("variables", variables);
    return typed == 0 ? counted : counted.with("brokenTypes", brokenTypes);
  }

  public Summary plus(Summary other) {
    return new Summary(
        functions.plus(other.functions),
        variables.plus(other.variables),
        typed + other.typed,
        brokenTypes + other.brokenTypes);
  }
}
