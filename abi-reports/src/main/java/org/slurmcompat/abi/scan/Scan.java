package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.util.Optional;
import org.slurmcompat.abi.report.Report;
import org.slurmcompat.matrix.rules.Verdict;

/**
 * What a scan found.
 *
 * @param files how many it met
 * @param checked how many of them were programs, libraries, configuration or users of Slurm
 * @param unreadable why the first of them could not be read or judged, if any
 */
public record Scan(
    Verdict verdict,
    long files,
    long checked,
    Census judged,
    Census skipped,
    Optional<String> unreadable) {
  /** Refuses to call a tree compatible that had nothing to check. */
  public void requireSomethingChecked(String what) throws IOException {
    if (checked == 0 && skipped.count(Census.Kind.REPLACED) == 0) {
      throw new IOException(unreadable.orElse(nothingIn(what)));
    }
  }

  /** Refuses to call a tree compatible of which a part could not be read. */
  public void requireAllRead() throws IOException {
    if (unreadable.isPresent() && verdict.compatible()) {
      throw refusal(unreadable.get());
    }
  }

  /** Adds what was checked, and what was skipped. */
  public Report describe(Report report) {
    return report.with("checkedFiles", judged).with("skippedFiles", skipped);
  }

  public static IOException refusal(String unreadable) {
    return new IOException(unreadable + " (--skip-unreadable judges the other files alone)");
  }

  static String nothingIn(String what) {
    return "nothing to check in %s: no program, library, configuration of Slurm or script that uses it"
        .formatted(what);
  }
}
