package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.ArrayList;
import java.util.List;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * {@code --gpus-per-task} in a launch. From 21.08 srun binds each task to its GPUs, and from 23.11
 * it lists them in {@code SLURM_TRES_PER_TASK}. The launch of an older srun does not have the
 * count, so it is carried over from the step's request.
 */
public final class GpusOfEachTask {
  private static final String VARIABLE = "SLURM_TRES_PER_TASK";

  private GpusOfEachTask() {}

  /** From a step request of the controller's release, the value that the launch will need. */
  public static String toRemember(Struct step, Release client, Release controller) {
    return client.isBefore(Release.V23_02) && step.has("tres_per_task")
        ? TresCount.asGpuOption(TresCount.parse(step.text("tres_per_task"), controller))
        : "";
  }

  /** Completes a launch of the node's release. */
  public static void state(Struct launch, String remembered, Release client, Release node) {
    List<TresCount> gpus = TresCount.ofGpuOption(remembered);
    if (gpus.isEmpty()) {
      return;
    }
    bind(launch, gpus, client, node);
    if (node.isAtLeast(Release.V23_11)
        && launch.number("het_job_id") == NO_VAL
        && !SplitStep.isLaunchedBy(launch)) {
      export(gpus, launch, node);
    }
  }

  /**
   * For a step that named no count. 19.05's srun overlooks that of a heterogeneous job's component,
   * whose GPUs the step then inherits.
   *
   * @param asked the launch in the client's release
   * @param launch the same in the node's, with the controller's credential
   */
  public static void inheritFromComponent(
      Struct asked, Struct launch, Release client, Release node) {
    if (client != Release.V19_05) {
      return;
    }
    Variables variables = new Variables(asked.get("environment"));
    String component =
        variables.componentOf(launch.struct("credential").number("job_id"), "_PACK_GROUP_");
    if (!component.isEmpty()) {
      bind(
          launch,
          TresCount.ofGpuOption(variables.get("SLURM_GPUS_PER_TASK" + component)),
          client,
          node);
    }
  }

  private static void bind(Struct launch, List<TresCount> gpus, Release client, Release node) {
    if (StepBinding.onlyClusterImplies(client, node)) {
      List<TresBinding> typed = TresBinding.parse(launch.text("tres_bind"));
      launch.set(
          "tres_bind",
          TresBinding.spell(
              TresBinding.withImplied(typed, StepBinding.bindable(gpus, node)), node));
    }
  }

  private static void export(List<TresCount> gpus, Struct launch, Release node) {
    Variables variables = new Variables(launch.get("environment"));
    List<TresCount> perTask = new ArrayList<>(TresCount.parse(variables.get(VARIABLE), node));
    // The variable has the job's count, which a step may override.
    if (!perTask.containsAll(gpus)) {
      perTask.removeIf(TresCount::isGpu);
      perTask.addAll(gpus);
      variables.set(VARIABLE, TresCount.spell(perTask, node, true));
      launch.set("environment", variables.entries());
    }
  }
}
