package org.slurmcompat.matrix.conf;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Verdict;

/**
 * One of Slurm's configuration files, as a release judges it.
 *
 * @param read the file and those that it includes
 * @param conf its entries; empty for plugstack.conf, which {@link PlugStack} reads
 */
public record CheckedFile(Verdict verdict, List<Path> read, Optional<SlurmConf> conf) {
  /**
   * Reads and judges a file.
   *
   * @param file the name under which Slurm opens it, since its neighbours lie beside that name
   * @throws IOException if it cannot be read, or is no text
   */
  public static CheckedFile of(ConfFile kind, Path file, ConfRoot root, Release release)
      throws IOException {
    if (kind != ConfFile.SLURM) {
      return new CheckedFile(
          new Verdict(List.of(), List.of(file + " was not judged.")),
          List.of(file),
          Optional.empty());
    }
    SlurmConf conf;
    try {
      conf = SlurmConf.read(root.real(file), root.directory());
    } catch (IllegalArgumentException meaningless) {
      throw new IOException(meaningless.getMessage(), meaningless);
    }
    return new CheckedFile(
        ConfCheck.check(conf, release),
        Stream.concat(Stream.of(file), conf.entries().stream().map(it -> it.place().file()))
            .distinct()
            .toList(),
        Optional.of(conf));
  }
}
