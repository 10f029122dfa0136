package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import java.util.function.BiConsumer;
import org.slurmcompat.matrix.Release;

/**
 * The environment of a batch job. The job runs the node's srun, so it gets the variables that the
 * cluster's own sbatch would have given it. The user's variables stay as they are.
 */
public final class JobEnvironment implements Meaning {
  private static final String TASKS_PER_CORE = "SLURM_NTASKS_PER_CORE";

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
    BiConsumer<Row, Variables> fromRequest =
        addOptions
            .andThen(ThreadsVariable.adder(crossing))
            .andThen(ImpliedTasks.exporter(crossing))
            .andThen(PackVariable.adapter(crossing));
    return Optional.of(
        Rule.value(
            row -> {
              Variables variables = new Variables(row.value(environment));
              ClusterVariables.adapt(variables, row.sender(), to);
              // Only sbatch sets this. What other programs submit is of their own making.
              if (variables.get("SLURM_SUBMIT_DIR") != null) {
                fromRequest.accept(row, variables);
                adapt(variables, from, to);
              }
              return variables.entries();
            }));
  }

  private static void adapt(Variables variables, Release from, Release to) {
    if (from == Release.V19_05) {
      addHetGroupNames(variables);
      // What --hint=multithread sets: "no limit", in a width that no later srun takes.
      if ("4294967295".equals(variables.get(TASKS_PER_CORE))) {
        variables.set(TASKS_PER_CORE, "65535");
      }
    }
    if (to == Release.V19_05) {
      variables.names().stream()
          .filter(name -> name.matches("SLURM_.*_HET_GROUP_\\d+"))
          .forEach(variables::remove);
    }
    // From 21.08 srun no longer sets this, and would leave it standing beside a -m of its own.
    if (from.isBefore(Release.V21_08) && to.isAtLeast(Release.V21_08)) {
      variables.names().stream()
          .filter(name -> name.startsWith("SLURM_DIST_LLLP"))
          .forEach(variables::remove);
    }
    // An older salloc around this sbatch has set it.
    if (from.isBefore(Release.V23_11) && to.isAtLeast(Release.V23_11)) {
      variables.removeIfEqual("SLURM_NODE_ALIASES", "(null)");
    }
    new TresVariables(from, to).respell(variables, false);
    TasksBeyondThreads.adapt(variables, from, to);
    OverriddenCpusPerGpu.adapt(variables, from, to);
    LauncherVariables.adapt(variables, from, to);
  }

  /** From 20.02 each variable of a heterogeneous job's component has two names. */
  static void addHetGroupNames(Variables variables) {
    for (String name : variables.names()) {
      if (name.startsWith("SLURM_") && name.contains("_PACK_GROUP_")) {
        variables.set(name.replace("_PACK_GROUP_", "_HET_GROUP_"), variables.get(name));
      }
    }
  }

  static boolean isHeterogeneous(Variables variables) {
    return variables.names().stream().anyMatch(name -> name.contains("_PACK_GROUP_"));
  }
}
