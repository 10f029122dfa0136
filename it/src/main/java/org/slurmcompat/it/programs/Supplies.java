package org.slurmcompat.it.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmcompat.matrix.Release;

/**
 * The programs that conda-forge lacks, as whoever runs them has installed them.
 *
 * @param root the directory that {@value #VARIABLE} names
 */
record Supplies(Optional<Path> root, Release client) {
  static final String VARIABLE = "SLURM_COMPAT_PROGRAMS";

  static Supplies forClient(Release client) {
    return new Supplies(
        Optional.ofNullable(System.getenv(VARIABLE)).filter(name -> !name.isEmpty()).map(Path::of),
        client);
  }

  /** Why the program cannot run; empty if it can. */
  Optional<String> lack(Program program) {
    return program.source() == Program.Source.CONDA || directory(program).isPresent()
        ? Optional.empty()
        : Optional.of(
            "conda-forge lacks it, and there is no $%s/%s".formatted(VARIABLE, place(program)));
  }

  /** Those that the supplied program needs from conda-forge. */
  List<String> packages(Program program) throws IOException {
    Optional<Path> list =
        directory(program).map(own -> own.resolve("conda-packages")).filter(Files::exists);
    return list.isEmpty()
        ? List.of()
        : Files.readAllLines(list.get()).stream().filter(line -> !line.isBlank()).toList();
  }

  /** Copies what is supplied of the program, if anything, to a directory that does not exist. */
  void copy(Program program, Path target) throws IOException {
    Optional<Path> source = directory(program);
    if (source.isEmpty()) {
      return;
    }
    Path real = source.get().toRealPath();
    try (Stream<Path> files = Files.walk(real)) {
      for (Path file : files.toList()) {
        Files.copy(file, target.resolve(real.relativize(file)));
      }
    }
  }

  private Optional<Path> directory(Program program) {
    return root.filter(unused -> program.source() != Program.Source.CONDA)
        .map(all -> all.resolve(place(program)))
        .filter(Files::isDirectory);
  }

  private String place(Program program) {
    return program.linksLibslurm() ? program + "/" + client : program.toString();
  }
}
