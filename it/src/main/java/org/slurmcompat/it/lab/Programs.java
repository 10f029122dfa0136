package org.slurmcompat.it.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The lab's C programs. The images have no compiler, so the host's is used. */
public final class Programs {
  private Programs() {}

  /** Compiles one of src/test/resources/steps, and gives its path on every host of the cluster. */
  public static String compile(String name, Cluster cluster) {
    return gcc("it/src/test/resources/steps/" + name + ".c", name, cluster);
  }

  /** Compiles a library of it/lab. */
  static void compileLibrary(String name, Cluster cluster) {
    gcc("it/lab/" + name + ".c", name + ".so", cluster, "-shared", "-fPIC");
  }

  /** Compiles the SPANK plugin of it/lab for one installation's release. */
  public static String compileGreeting(Installation release, Cluster cluster) {
    Path prefix =
        release.isDebian()
            ? Path.of(
                run(List.of(Lab.root() + "/it/lab/packages", release.suite().toString()))
                    .lines()
                    .reduce("", (earlier, last) -> last),
                "root/usr")
            : release.prefix();
    return gcc(
        "it/lab/greeting.c",
        "greeting-%s.so".formatted(release),
        cluster,
        "-shared",
        "-fPIC",
        "-I" + prefix.resolve("include"));
  }

  private static String gcc(String source, String product, Cluster cluster, String... options) {
    List<String> command = new ArrayList<>(List.of("gcc", "-std=gnu11"));
    command.addAll(List.of(options));
    command.addAll(
        List.of(
            "-o",
            cluster.directory().resolve(product).toString(),
            Lab.root().resolve(source).toString()));
    run(command);
    return "/lab/" + product;
  }

  private static String run(List<String> command) {
    try {
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      String messages = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IOException(messages);
      }
      return messages;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
