package org.slurmcompat.matrix;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One maintenance release, such as 23.11.5. */
public record SlurmVersion(Release release, int maintenance) implements Comparable<SlurmVersion> {
  private static final Pattern VERSION =
      Pattern.compile("(?<![\\d.])(\\d\\d)\\.(\\d\\d?)(?:\\.(\\d{1,3}))?(?!\\d)");

  /** Finds the version in text such as {@code slurm-wlm 22.05.8}; a bare series is its .0. */
  public static SlurmVersion parse(String text) {
    Matcher found = VERSION.matcher(text);
    if (!found.find()) {
      throw new IllegalArgumentException("'%s' holds no Slurm version".formatted(text));
    }
    String series =
        String.format(Locale.ROOT, "%s.%02d", found.group(1), Integer.parseInt(found.group(2)));
    String maintenance = found.group(3);
    return new SlurmVersion(
        Release.parse(series), maintenance == null ? 0 : Integer.parseInt(maintenance));
  }

  @Override
  public int compareTo(SlurmVersion other) {
    int bySeries = release.compareTo(other.release);
    return bySeries != 0 ? bySeries : Integer.compare(maintenance, other.maintenance);
  }

  @Override
  public String toString() {
    return release + "." + maintenance;
  }
}
