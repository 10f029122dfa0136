package org.slurmcompat.gateway.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Verdict;

class LaunchersTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"3.0.8, 3.0.5rc2, true", "3.0.8, 3.0.8, false", "3.0.8, '', true"})
  void twoVersionsOnPathAreAWarning(String first, String second, boolean warns) throws IOException {
    Verdict verdict =
        onPath(launcher("conda", "prterun", first) + "::" + launcher("site", "prted", second));

    assertThat(verdict.compatible()).isTrue();
    assertThat(verdict.findings())
        .map(Finding::message)
        .hasSize(warns ? 1 : 0)
        .allMatch(
            message ->
                message.contains("conda/prterun: 3.0.8")
                    && message.contains("site/prted: " + second));
  }

  @Test
  void oneInstallationUnderTwoNamesIsNone() throws IOException {
    Path own = launcher("usr-bin", "prted", "");

    assertThat(
            onPath(own + ":" + Files.createSymbolicLink(directory.resolve("bin"), own)).findings())
        .isEmpty();
  }

  private static Verdict onPath(String path) throws IOException {
    return Launchers.onPath(new Programs(Map.of("PATH", path), Duration.ofSeconds(60)));
  }

  private Path launcher(String place, String name, String version) throws IOException {
    Path bin = Files.createDirectory(directory.resolve(place));
    Path file =
        Files.writeString(
            bin.resolve(name), "#!/bin/sh\necho '%s (PRRTE) %s'\n".formatted(name, version));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    return bin;
  }
}
