package org.slurmcompat.it.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;

/**
 * The C programs of src/test/resources/steps. The images have no compiler, so the host's is used.
 */
public final class Programs {
  private Programs() {}

  /** Compiles one, and gives its path on every host of the cluster. */
  public static String compile(String name, Cluster cluster)
      throws IOException, InterruptedException {
    Path source = Lab.root().resolve("it/src/test/resources/steps/" + name + ".c");
    Process compiler =
        new ProcessBuilder(
                "gcc",
                "-std=gnu11",
                "-o",
                cluster.directory().resolve(name).toString(),
                source.toString())
            .redirectErrorStream(true)
            .start();
    String messages = new String(compiler.getInputStream().readAllBytes(), UTF_8);
    if (compiler.waitFor() != 0) {
      throw new IOException(messages);
    }
    return "/lab/" + name;
  }
}
