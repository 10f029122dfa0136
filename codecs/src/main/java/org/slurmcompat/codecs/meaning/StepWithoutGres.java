package org.slurmcompat.codecs.meaning;

import java.util.List;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * {@code srun --gres=none} in a job whose GPU options srun inherits. From 22.05 the controller lets
 * the word cancel them, but only if it stands alone in its list. From 23.02 srun sees to that.
 */
public final class StepWithoutGres {
  private static final String PER_NODE = "tres_per_node";
  private static final List<String> OTHER_LISTS =
      List.of("tres_per_step", "tres_per_socket", "tres_per_task");

  private StepWithoutGres() {}

  /**
   * Leaves the step without GPUs where either release would.
   *
   * @param asked the step request in the client's release
   * @param step the same in the controller's
   */
  public static void settle(Struct asked, Struct step, Release client, Release controller) {
    List<TresCount> perNode = TresCount.parse(step.text(PER_NODE), controller);
    if (perNode.stream().noneMatch(TresCount::isNone)) {
      return;
    }
    boolean goesByGpus = step.text("cpus_per_tres") != null;
    if (goesByGpus && client.isBefore(Release.V23_11) && controller.isAtLeast(Release.V23_11)) {
      // This controller rejects --cpus-per-gpu without GPUs, and the client's own keeps them.
      GpusBesideNoGres.keep(step, controller);
    } else if (client.isBefore(Release.V23_02) && controller.isAtLeast(Release.V23_02)) {
      if (TypedLine.options(asked).hasAny("--gpus-per-node")) {
        GpusBesideNoGres.keep(step, controller);
      } else {
        step.set(PER_NODE, "none");
      }
    } else if (client.isAtLeast(Release.V22_05)
        && controller.isBefore(Release.V22_05)
        && perNode.size() == 1
        && !goesByGpus
        && step.text("mem_per_tres") == null) {
      OTHER_LISTS.forEach(
          list ->
              step.set(
                  list,
                  StepTres.cpusOnly(TresCount.parse(step.text(list), controller), controller)));
    }
  }
}
