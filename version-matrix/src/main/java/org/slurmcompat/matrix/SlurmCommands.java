package org.slurmcompat.matrix;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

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
          "strigger");

  private SlurmCommands() {}

  /** The file that a shell would run for each command that PATH has. */
  public static List<Path> onPath(Map<String, String> environment) {
    List<Path> directories =
        Arrays.stream(environment.getOrDefault("PATH", "").split(":"))
            .filter(directory -> !directory.isEmpty())
            .map(Path::of)
            .toList();
    return NAMES.stream()
        .flatMap(
            name ->
                directories.stream()
                    .map(directory -> directory.resolve(name))
                    .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                    .limit(1))
        .toList();
  }
}
