package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.elf.Linkage;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.software.Libraries;

/**
 * One copy of libslurm, libslurmfull or libslurm_pmi.
 *
 * @param version empty if it is of no known release
 */
public record SlurmLibrary(Optional<StatedVersion> version) {
  static final String PRIVATE_NAME = "libslurmfull.so";

  /** Slurm compiles its version in as a string of its own, such as 19.05.3-2. */
  private static final Pattern VERSION =
      Pattern.compile("(?<![\\d.])(\\d\\d\\.\\d\\d)\\.(\\d{1,3})(?:-\\w{1,16})?\0");

  public static SlurmLibrary read(Path path) throws IOException {
    try (ElfFile file = ElfFile.open(path)) {
      Optional<Release> named = Linkage.of(file).flatMap(it -> Libraries.releaseOf(it.soname()));
      Optional<StatedVersion> version =
          VERSION
              .matcher(file.constants())
              .results()
              .flatMap(found -> known(found.group(1), Integer.parseInt(found.group(2))))
              .filter(found -> named.isEmpty() || named.get() == found.release())
              .findFirst()
              .or(() -> named.map(StatedVersion::of));
      return new SlurmLibrary(version);
    }
  }

  private static Stream<StatedVersion> known(String series, int maintenance) {
    return Arrays.stream(Release.values())
        .filter(release -> release.toString().equals(series))
        .map(release -> new StatedVersion(release, OptionalInt.of(maintenance)));
  }
}
