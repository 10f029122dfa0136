package org.slurmcompat.it.sites;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Shell;

/** The packages of one commit, built once for all test processes. */
record Packages(Path checkout, List<Path> files) {
  private static final Duration BUILD_LIMIT = Duration.ofMinutes(30);

  static Packages of(String revision) {
    return of(revision, "");
  }

  /** The same code under another version number, as a later release would be. */
  static Packages of(String revision, String version) {
    String script =
        "it/lab/product-packages %s %s".formatted(Shell.quote(revision), Shell.quote(version));
    List<Path> paths = onThisMachine(Lab.root(), script).lines().map(Path::of).toList();
    return new Packages(paths.get(0), paths.subList(1, paths.size()));
  }

  /** The package whose name ends so, such as {@code .deb}. */
  Path file(String suffix) {
    return files.stream().filter(file -> file.toString().endsWith(suffix)).findAny().orElseThrow();
  }

  /** Where root finds a file of the checkout on the lab's hosts. */
  static String inLab(Path file) {
    return "/opt/project/" + Lab.root().relativize(file);
  }

  static String onThisMachine(Path directory, String script) {
    String limit = Long.toString(BUILD_LIMIT.toSeconds());
    try {
      Process process =
          new ProcessBuilder("timeout", limit, "bash", "-ec", script)
              .directory(directory.toFile())
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.onExit().join().exitValue()).as("%s printed %s", script, printed).isZero();
      return printed;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
