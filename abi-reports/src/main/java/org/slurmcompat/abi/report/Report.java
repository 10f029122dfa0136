package org.slurmcompat.abi.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Verdict;

/**
 * Everything that a check has to say, in no format yet.
 *
 * @param title what was checked, such as "squeue 20.02.5 against slurmctld 19.05.2"
 * @param summary facts and counts by camel-case name; JSON holds each value as it is, and the other
 *     formats print its {@code toString}
 * @param grid the version matrix, which the HTML page draws
 */
public record Report(
    String title,
    Verdict verdict,
    Map<String, Object> summary,
    List<Waived> waived,
    Optional<Grid> grid) {

  /** A finding that the verdict leaves out, and why. */
  public record Waived(Finding finding, String reason) {}

  public static Report of(String title, Verdict verdict) {
    return new Report(title, verdict, Map.of(), List.of(), Optional.empty());
  }

  /** Adds one entry to the summary. */
  public Report with(String name, Object value) {
    Map<String, Object> longer = new LinkedHashMap<>(summary);
    longer.put(name, value);
    return new Report(title, verdict, longer, waived, grid);
  }

  public Report withGrid(Grid matrix) {
    return new Report(title, verdict, summary, waived, Optional.of(matrix));
  }
}
