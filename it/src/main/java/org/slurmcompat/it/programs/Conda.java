package org.slurmcompat.it.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.slurmcompat.it.lab.Cluster;

/** Installs conda-forge's packages where all hosts of a cluster see them. */
public final class Conda {
  private Conda() {}

  /**
   * Makes an environment, and gives its prefix on the cluster's hosts. They have no route out, so
   * this machine installs it.
   *
   * @param arguments packages, and options for micromamba
   */
  public static String install(Cluster cluster, String name, List<String> arguments)
      throws IOException {
    String prefix = "/lab/" + name;
    List<String> command = new ArrayList<>(List.of("micromamba", "create", "--quiet", "--yes"));
    command.addAll(List.of("--override-channels", "--channel", "conda-forge", "--no-pyc"));
    command.addAll(List.of("--prefix", cluster.directory().resolve(name).toString()));
    command.addAll(List.of("--relocate-prefix", prefix));
    command.addAll(arguments);
    Process installer;
    try {
      installer = new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException absent) {
      throw new IOException("conda-forge's packages need micromamba on PATH", absent);
    }
    String messages = new String(installer.getInputStream().readAllBytes(), UTF_8);
    if (installer.onExit().join().exitValue() != 0) {
      throw new IOException("micromamba did not install %s:%n%s".formatted(arguments, messages));
    }
    return prefix;
  }
}
