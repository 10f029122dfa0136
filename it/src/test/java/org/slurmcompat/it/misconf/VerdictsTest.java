package org.slurmcompat.it.misconf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ConfRoot;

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

    Path etc = directory.resolve("etc/slurm");
    mutator.untouched().writeTo(etc);
    for (Verdicts.Row row : rows) {
      String text = String.join("\n", mutator.adding(row.file(), row.line()).lines());
      ConfRoot root = ConfRoot.at(directory).with(Map.of(etc.resolve(row.file()), text));
      List<String> errors = Trial.errors(root, release);
      if (errors.isEmpty() != row.accepted()) {
        wrong.add(row + " " + errors);
      }
    }

    assertThat(rows).hasSizeGreaterThan(200);
    assertThat(wrong).isEmpty();
  }
}
