package org.slurmcompat.matrix;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Slurm's client commands. */
public final class SlurmCommands {
  public static final List<String> NAMES =
      List.of(
          "sinfo",
          "squeue",
          "sbatch",
          "srun",
          "salloc",
          "scancel",
          "scontrol",
          "sacct",
          "sacctmgr",
          "sattach",
          "sbcast",
          "scrontab",
          "sdiag",
          "sprio",
          "sreport",
          "sshare",
          "sstat",
          "strigger",
          "swait");

  private SlurmCommands() {}

  /** The file that a shell would run for each command that PATH has. */
  public static List<Path> onPath(Map<String, String> environment) {
    return NAMES.stream().flatMap(name -> onPath(name, environment).stream()).toList();
  }

  /** The file that a shell would run for any one name. */
  public static Optional<Path> onPath(String name, Map<String, String> environment) {
    return Arrays.stream(environment.getOrDefault("PATH", "").split(":"))
        .filter(directory -> !directory.isEmpty())
        .map(directory -> Path.of(directory, name))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }
}
