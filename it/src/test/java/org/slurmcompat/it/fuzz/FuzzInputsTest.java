package org.slurmcompat.it.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmcompat.it.lab.Lab;

/** Runs each target, without Jazzer, on its seeds and on every input that once broke it. */
class FuzzInputsTest {
  static Stream<String> targets() throws IOException {
    return Target.files("it/src/test/java/org/slurmcompat/it/fuzz", "Target.java").stream()
        .map(file -> file.getFileName().toString().replace("Target.java", ""))
        .filter(name -> !name.isEmpty());
  }

  @ParameterizedTest
  @MethodSource("targets")
  void handlesItsSeedsAndPastFindings(String name) throws Exception {
    Target target = Target.named(name);
    List<byte[]> seeds = target.seeds();
    assertThat(seeds).isNotEmpty();
    for (byte[] seed : seeds) {
      target.run(seed);
    }
    String findings = "fixtures/fuzz/" + name;
    if (Files.exists(Lab.root().resolve(findings))) {
      for (Path file : Target.files(findings, "")) {
        assertThatCode(() -> target.run(Files.readAllBytes(file)))
            .as("%s", file)
            .doesNotThrowAnyException();
      }
    }
  }
}
