package org.slurmcompat.it.misconf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmcompat.matrix.Release;

class VerdictsTest {
  @TempDir Path directory;

  static List<Path> recordings() throws IOException {
    try (Stream<Path> files = Files.list(Verdicts.DIRECTORY)) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void theCheckAgreesWithWhatTheDaemonsDid(Path recording) throws IOException {
    Release release = Release.parse(recording.getFileName().toString().replace(".txt", ""));
    Mutator mutator = new Mutator(release, 0);
    List<Verdicts.Row> rows = Verdicts.read(recording);
    List<String> wrong = new ArrayList<>();

    for (Verdicts.Row row : rows) {
      mutator.adding(row.file(), row.line()).writeTo(directory.resolve("etc/slurm"));
      List<String> errors = Trial.errors(directory, release);
      if (errors.isEmpty() != row.accepted()) {
        wrong.add(row + " " + errors);
      }
    }

    assertThat(rows).hasSizeGreaterThan(200);
    assertThat(wrong).isEmpty();
  }
}
