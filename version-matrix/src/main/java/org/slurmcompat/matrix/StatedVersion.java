package org.slurmcompat.matrix;

import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Slurm version as someone states it: a series, and perhaps a maintenance release. */
public record StatedVersion(Release release, OptionalInt maintenance) {
  private static final Pattern DOTTED =
      Pattern.compile("(?<![\\d.])(\\d\\d)\\.(\\d\\d?)(?:\\.(\\d{1,3}))?(?!\\d)");

  /** Slurm's tags, Spack's versions and SUSE's package names. */
  private static final Pattern DASHED =
      Pattern.compile("(?<![\\da-uw-z.])(\\d\\d)[-_](\\d\\d)(?:[-_](\\d{1,3}))?(?![\\d.])");

  private static final Pattern SONAME = Pattern.compile("libslurm(?:\\.so\\.)?(\\d\\d)(?!\\d)");
  private static final Pattern PROTOCOL =
      Pattern.compile("(?i)(?:^|protocol_version[ =:]*)(0x\\p{XDigit}{4}|[1-9]\\d{3,4})(?![\\w.])");

  public static StatedVersion of(Release release) {
    return new StatedVersion(release, OptionalInt.empty());
  }

  public static StatedVersion of(SlurmVersion version) {
    return new StatedVersion(version.release(), OptionalInt.of(version.maintenance()));
  }

  /**
   * Finds the version in what {@code --version} prints, in a package's or a tag's name, in a soname
   * or in the protocol number of a log line.
   */
  public static StatedVersion parse(String text) {
    Matcher protocol = PROTOCOL.matcher(text.strip());
    if (protocol.find()) {
      return numbered(Integer.decode(protocol.group(1)), text);
    }
    for (Pattern form : List.of(DOTTED, DASHED)) {
      // Debian spells a version that went back as HIGHER+reallyACTUAL.
      Matcher found = form.matcher(text.replaceFirst("[\\d.]++\\+really", ""));
      if (found.find()) {
        String month = found.group(2);
        String maintenance = found.group(3);
        return new StatedVersion(
            Release.parse(found.group(1) + (month.length() == 1 ? ".0" : ".") + month),
            maintenance == null
                ? OptionalInt.empty()
                : OptionalInt.of(Integer.parseInt(maintenance)));
      }
    }
    Matcher soname = SONAME.matcher(text);
    if (soname.find()) {
      return numbered(Integer.parseInt(soname.group(1)) << 8, text);
    }
    throw new IllegalArgumentException("'%s' holds no Slurm version".formatted(text));
  }

  /** Whether this is known to be one of the maintenance releases {@code first} to {@code last}. */
  public boolean isAmong(Release series, int first, int last) {
    return release == series && maintenance.stream().anyMatch(n -> n >= first && n <= last);
  }

  @Override
  public String toString() {
    return release + (maintenance.isPresent() ? "." + maintenance.getAsInt() : "");
  }

  private static StatedVersion numbered(int protocol, String text) {
    return Release.ofProtocol(protocol)
        .map(StatedVersion::of)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "unknown Slurm release '%s'; known releases are %s"
                        .formatted(text, ReleaseSpan.ALL)));
  }
}
