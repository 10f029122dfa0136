package org.slurmcompat.it.lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/** One build of Slurm: Debian's, or a prefix named in {@code SLURM_COMPAT_PREFIXES}. */
public record Installation(SlurmVersion version, Suite suite, Path prefix) {
  private static final Path DEBIAN_PREFIX = Path.of("/usr");
  private static final Pattern VERSION_NUMBER =
      Pattern.compile("#define SLURM_VERSION_NUMBER\\s+0x(\\p{XDigit}{6})");

  public static final List<Installation> DEBIAN =
      List.of(
          new Installation(SlurmVersion.parse("20.11.4"), Suite.BULLSEYE, DEBIAN_PREFIX),
          new Installation(SlurmVersion.parse("22.05.8"), Suite.BOOKWORM, DEBIAN_PREFIX),
          new Installation(SlurmVersion.parse("24.11.5"), Suite.TRIXIE, DEBIAN_PREFIX));

  /** Everything that the lab can run, oldest first. */
  public static List<Installation> all() {
    return Stream.concat(DEBIAN.stream(), prefixes().map(Installation::at))
        .sorted(Comparator.comparing(Installation::version))
        .toList();
  }

  /** Finds a version such as {@code 23.11.4}, or the newest of a series such as {@code 23.11}. */
  public static Installation named(String name) {
    List<Installation> all = all();
    return all.stream()
        .filter(one -> name.equals(one.toString()) || name.equals(one.release().toString()))
        .reduce((older, newer) -> newer)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the lab has no Slurm %s, only %s; name further prefixes in SLURM_COMPAT_PREFIXES"
                        .formatted(name, all)));
  }

  static Stream<Path> prefixes() {
    return Pattern.compile(":")
        .splitAsStream(Objects.requireNonNullElse(System.getenv("SLURM_COMPAT_PREFIXES"), ""))
        .filter(prefix -> !prefix.isBlank())
        .map(prefix -> Path.of(prefix).toAbsolutePath().normalize())
        .distinct();
  }

  /** The version is read from the headers, since the programs may not run outside the lab. */
  private static Installation at(Path prefix) {
    for (String name : List.of("slurm_version.h", "slurm.h")) {
      Path header = prefix.resolve("include/slurm").resolve(name);
      try {
        Matcher found =
            VERSION_NUMBER.matcher(Files.exists(header) ? Files.readString(header) : "");
        if (found.find()) {
          int number = Integer.parseInt(found.group(1), 16);
          String dotted = (number >> 16) + "." + (number >> 8 & 0xff) + "." + (number & 0xff);
          return new Installation(SlurmVersion.parse(dotted), Suite.TOOLS, prefix);
        }
      } catch (IOException failure) {
        throw new UncheckedIOException("cannot read " + header, failure);
      }
    }
    throw new IllegalArgumentException(
        "%s, named in SLURM_COMPAT_PREFIXES, has no Slurm version in include/slurm"
            .formatted(prefix));
  }

  public Release release() {
    return version.release();
  }

  public boolean isDebian() {
    return prefix.equals(DEBIAN_PREFIX);
  }

  @Override
  public String toString() {
    return version.toString();
  }
}
