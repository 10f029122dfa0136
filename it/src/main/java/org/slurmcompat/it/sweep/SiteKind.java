package org.slurmcompat.it.sweep;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.ReleaseSpan;

/** A way of configuring the clusters of a sweep. A rule that holds for one may not for another. */
public enum SiteKind {
  LAB,
  FLAT,
  THREADS,
  PACKED,
  EXCLUSIVE,
  LINEAR;

  private static final Pattern FOR_SOME_PAIRS = Pattern.compile("([\\d.]+) on ([\\d.]+) {2,}(.+)");

  /** How its slurm.conf differs from the lab's. */
  public List<ConfLine> conf() {
    return this == LAB
        ? List.of()
        : DataFile.lines(file("conf")).stream().map(ConfLine::parse).toList();
  }

  /** The shrunk lines of all faults that sweeps have found here. */
  public List<Line> foundLines() {
    String file = this == LAB ? "found.txt" : file("found");
    return DataFile.lines(file).stream().map(entry -> foundLine(file, entry)).toList();
  }

  /** Listings show jobs with GPU options that select/linear rejects. */
  boolean canRun(Line line) {
    return this != LINEAR || !line.isListing();
  }

  private String file(String extension) {
    return "sites/%s.%s".formatted(this, extension);
  }

  private static Line foundLine(String file, String entry) {
    Matcher limited = FOR_SOME_PAIRS.matcher(entry);
    return limited.matches()
        ? Line.of(file, limited.group(3))
            .onlyFor(ReleaseSpan.parse(limited.group(1)), ReleaseSpan.parse(limited.group(2)))
        : Line.of(file, entry);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
