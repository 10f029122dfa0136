package org.slurmcompat.it.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Debian's own Slurm packages of one suite, on this machine. */
public record DebianPackages(Path directory) {
  /** Downloads them on first use. */
  public static DebianPackages of(Suite suite) throws IOException {
    return fetch(suite, "");
  }

  /** The 23 packages of a whole site, with MUNGE, PMIx and two MPIs. */
  public static DebianPackages ofSite(Suite suite) throws IOException {
    return fetch(suite, "site");
  }

  private static DebianPackages fetch(Suite suite, String set) throws IOException {
    Process fetch =
        new ProcessBuilder(Lab.root().resolve("it/lab/packages").toString(), suite.toString(), set)
            .redirectError(Redirect.INHERIT)
            .start();
    String directory = new String(fetch.getInputStream().readAllBytes(), UTF_8).strip();
    if (directory.isEmpty()) {
      throw new IOException("the Slurm packages of Debian " + suite + " could not be fetched");
    }
    return new DebianPackages(Path.of(directory));
  }

  /** The directory of the .deb files. */
  public Path debs() {
    return directory.resolve("debs");
  }

  /** The directory into which all were unpacked. */
  public Path root() {
    return directory.resolve("root");
  }

  /** Finds a library such as libslurm.so, whatever the architecture's directory is called. */
  public Path library(String name) throws IOException {
    try (Stream<Path> files = Files.walk(root())) {
      return files.filter(file -> file.endsWith(name)).findFirst().orElseThrow();
    }
  }
}
