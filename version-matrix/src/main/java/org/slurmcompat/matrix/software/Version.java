package org.slurmcompat.matrix.software;

import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The version of something other than Slurm. Parts that are left off count as 0. */
public record Version(int major, int minor, int patch) {
  private static final Pattern DOTTED =
      Pattern.compile("(?<![\\d.])(\\d{1,4})\\.(\\d{1,4})(?:\\.(\\d{1,4}))?(?!\\d)");
  private static final Pattern BARE = Pattern.compile("v?(\\d{1,4})(?:\\.x)?");

  /** Finds the version in text such as {@code mpirun (Open MPI) 5.0.3} or a package's name. */
  public static Version parse(String text) {
    Matcher dotted = DOTTED.matcher(text);
    if (dotted.find()) {
      return new Version(
          Integer.parseInt(dotted.group(1)),
          Integer.parseInt(dotted.group(2)),
          Integer.parseInt(Objects.requireNonNullElse(dotted.group(3), "0")));
    }
    Matcher bare = BARE.matcher(text.strip());
    if (!bare.matches()) {
      throw new IllegalArgumentException("'%s' holds no version".formatted(text));
    }
    return new Version(Integer.parseInt(bare.group(1)), 0, 0);
  }

  public boolean isBefore(int otherMajor, int otherMinor, int otherPatch) {
    return Arrays.compare(
            new int[] {major, minor, patch}, new int[] {otherMajor, otherMinor, otherPatch})
        < 0;
  }

  @Override
  public String toString() {
    return major + "." + minor + "." + patch;
  }
}
