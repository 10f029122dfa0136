package org.slurmcompat.matrix;

/** One maintenance release, such as 23.11.5. */
public record SlurmVersion(Release release, int maintenance) implements Comparable<SlurmVersion> {
  /** Reads any spelling that {@link StatedVersion} reads; a bare series is its .0. */
  public static SlurmVersion parse(String text) {
    StatedVersion stated = StatedVersion.parse(text);
    return new SlurmVersion(stated.release(), stated.maintenance().orElse(0));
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
