package org.slurmcompat.codecs.meaning;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.slurmcompat.matrix.Release;

/**
 * The environment of a batch job. The job runs the node's srun, so it gets the variables that the
 * cluster's own sbatch would have given it. The user's variables stay as they are.
 */
public final class JobEnvironment implements Meaning {
  private static final String EXTERNAL_LAUNCHER = "--external-launcher";
  private static final List<String> OPEN_MPI_ARGUMENTS =
      List.of("OMPI_MCA_plm_slurm_args", "PRTE_MCA_plm_slurm_args");
  private static final List<Map.Entry<String, String>> HYDRA_BOOTSTRAP_AND_ARGUMENTS =
      List.of(
          Map.entry("HYDRA_BOOTSTRAP", "HYDRA_LAUNCHER_EXTRA_ARGS"),
          Map.entry("I_MPI_HYDRA_BOOTSTRAP", "I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS"));

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Release from = crossing.from();
    Release to = crossing.to();
    if (from == to) {
      return Optional.empty();
    }
    SourceField environment = crossing.read(crossing.fieldName());
    // From 24.11 sbatch leaves these to the controller, which has set them since 24.05.
    BiConsumer<Row, Variables> addOptions =
        from.isAtLeast(Release.V24_11) && to.isBefore(Release.V24_05)
            ? new OptionVariables(crossing)::addTo
            : (row, variables) -> {};
    return Optional.of(
        Rule.value(
            row -> {
              Variables variables = new Variables(row.value(environment));
              // These lead to the gateway, or to a file on the login node.
              variables.remove("SLURM_CONF");
              variables.remove("SLURM_CONF_SERVER");
              // Only sbatch sets this. What other programs submit is of their own making.
              if (variables.get("SLURM_SUBMIT_DIR") != null) {
                addOptions.accept(row, variables);
                adapt(variables, from, to);
              }
              return variables.entries();
            }));
  }

  private static void adapt(Variables variables, Release from, Release to) {
    if (from == Release.V19_05) {
      addHetGroupNames(variables);
    }
    new TresVariables(from, to).respell(variables);
    if (from.isAtLeast(Release.V23_11) && to.isBefore(Release.V23_11)) {
      removeExternalLauncher(variables);
    } else if (from.isBefore(Release.V23_11) && to.isAtLeast(Release.V23_11)) {
      addExternalLauncher(variables);
    }
  }

  /** From 20.02 each variable of a heterogeneous job's component has two names. */
  private static void addHetGroupNames(Variables variables) {
    for (String name : variables.names()) {
      if (name.startsWith("SLURM_") && name.contains("_PACK_GROUP_")) {
        variables.set(name.replace("_PACK_GROUP_", "_HET_GROUP_"), variables.get(name));
      }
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
