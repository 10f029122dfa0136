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

/**
 * The packages of one commit, built once for all test processes. They are built in a clone, because
 * a build in the checkout would replace the jars that other tests run.
 */
record Packages(Path checkout, List<Path> files) {
  private static final Duration BUILD_LIMIT = Duration.ofMinutes(30);

  private static final String BUILD =
      """
      umask 022
      commit=$(git rev-parse --verify "$revision^{commit}")
      origin=$PWD
      mkdir -p it/target/packages/$commit-$version
      cd it/target/packages/$commit-$version
      exec 9<.
      flock 9
      if [ ! -e built ]; then
        rm -rf clone
        git clone -q --no-checkout "file://$origin" clone
        git -C clone checkout -q $commit
        [ -z "$version" ] || sed -i "0,/<version>.*</s//<version>$version</" clone/pom.xml clone/*/pom.xml
        clone/bin/compat --version >&2
        env -u JAVA_HOME clone/packaging/build >building
        mv building built
      fi
      echo "$PWD/clone"
      cat built
      """;

  static Packages of(String revision) {
    return of(revision, "");
  }

  /** The same code under another version number, as a later release would be. */
  static Packages of(String revision, String version) {
    String script =
        "revision=%s version=%s\n%s".formatted(Shell.quote(revision), Shell.quote(version), BUILD);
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
