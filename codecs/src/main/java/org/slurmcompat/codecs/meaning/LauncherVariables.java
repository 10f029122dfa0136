package org.slurmcompat.codecs.meaning;

import java.util.List;
import java.util.Map;
import org.slurmcompat.matrix.Release;

/** From 23.11 commands tell mpirun to start its daemons with {@code srun --external-launcher}. */
final class LauncherVariables {
  private static final String EXTERNAL_LAUNCHER = "--external-launcher";
  private static final List<String> OPEN_MPI_ARGUMENTS =
      List.of("OMPI_MCA_plm_slurm_args", "PRTE_MCA_plm_slurm_args");
  private static final List<Map.Entry<String, String>> HYDRA_BOOTSTRAP_AND_ARGUMENTS =
      List.of(
          Map.entry("HYDRA_BOOTSTRAP", "HYDRA_LAUNCHER_EXTRA_ARGS"),
          Map.entry("I_MPI_HYDRA_BOOTSTRAP", "I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS"));

  private LauncherVariables() {}

  static void adapt(Variables variables, Release from, Release to) {
    if (from.isAtLeast(Release.V23_11) && to.isBefore(Release.V23_11)) {
      removeExternalLauncher(variables);
    } else if (from.isBefore(Release.V23_11) && to.isAtLeast(Release.V23_11)) {
      addExternalLauncher(variables);
    }
  }

  /** mpirun would hand the option to an srun that does not know it. */
  private static void removeExternalLauncher(Variables variables) {
    OPEN_MPI_ARGUMENTS.forEach(name -> variables.removeIfEqual(name, EXTERNAL_LAUNCHER));
    for (Map.Entry<String, String> hydra : HYDRA_BOOTSTRAP_AND_ARGUMENTS) {
      // The bootstrap stays: the user may have chosen it, and Hydra picks it in a job anyway.
      variables.removeIfEqual(hydra.getValue(), EXTERNAL_LAUNCHER);
    }
  }

  /** Without the option, srun confines mpirun's daemon to the CPUs of one task. */
  private static void addExternalLauncher(Variables variables) {
    OPEN_MPI_ARGUMENTS.forEach(name -> variables.setIfAbsent(name, EXTERNAL_LAUNCHER));
    for (Map.Entry<String, String> hydra : HYDRA_BOOTSTRAP_AND_ARGUMENTS) {
      variables.setIfAbsent(hydra.getKey(), "slurm");
      if ("slurm".equals(variables.get(hydra.getKey()))) {
        variables.setIfAbsent(hydra.getValue(), EXTERNAL_LAUNCHER);
      }
    }
  }
}
