package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A step's {@code -c} beside the {@code --cpus-per-gpu} that it inherits from its job. An older
 * srun sends both, and its controller goes by {@code -c}. From 23.11 the controller goes by the
 * other, so srun leaves that out.
 */
public final class OverriddenCpusPerGpu implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Optional<Rule> respelled = new Tres().rule(crossing);
    Release from = crossing.from();
    if (from.isAtLeast(Release.V23_11) || crossing.to().isBefore(Release.V23_11)) {
      return respelled;
    }
    SourceField perTask = crossing.read("tres_per_task");
    return Optional.of(
        new Rule.Either(
            row -> StepTres.namesCpus(row.text(perTask), from),
            new Rule.Constant(null),
            respelled.orElseThrow()));
  }

  /** Up to 20.11 only the step's total shows {@code -c}. */
  static void dropIfCounted(Struct step, Release controller) {
    if (controller.isAtLeast(Release.V23_11)
        && step.number("cpu_count") > step.number("num_tasks")) {
      step.set("cpus_per_tres", null);
    }
  }

  /** Whether a newer controller might start more tasks than the job has CPUs, going by the GPUs. */
  public static boolean mayHideTasks(Struct step, Release client, Release controller) {
    return client.isBefore(Release.V23_11)
        && controller.isAtLeast(Release.V23_11)
        && step.text("cpus_per_tres") != null
        && step.number("cpu_count") > step.number("min_nodes");
  }

  /** Leaves a step that is too large for the controller to reject. */
  public static void dropIfExceeding(Struct step, Struct allocation) {
    if (step.number("cpu_count")
        > Nodes.cpusOf(allocation).values().stream().mapToLong(cpus -> cpus).sum()) {
      step.set("cpus_per_tres", null);
    }
  }

  /** A newer srun in a batch job gives up when it inherits both. */
  static void adapt(Variables variables, Release from, Release to) {
    if (from.isBefore(Release.V23_11)
        && to.isAtLeast(Release.V23_11)
        && variables.get("SLURM_CPUS_PER_TASK") != null) {
      variables.remove("SLURM_CPUS_PER_GPU");
    }
  }
}
