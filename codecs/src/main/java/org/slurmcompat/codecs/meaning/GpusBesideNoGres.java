package org.slurmcompat.codecs.meaning;

import java.util.List;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * {@code srun --gres=none} beside an option such as {@code --gpus}, for a job of its own. Every
 * release gives the step those GPUs, but an srun up to 21.08 sends "none" with it, and a newer
 * controller lets that cancel them.
 */
final class GpusBesideNoGres {
  private GpusBesideNoGres() {}

  /** Takes the word out of a step request of the controller's release. */
  static void keep(Struct step, Release controller) {
    List<TresCount> perNode = TresCount.parse(step.text("tres_per_node"), controller);
    if (StepTres.asksForGpus(step, controller) && perNode.stream().anyMatch(TresCount::isNone)) {
      List<TresCount> others = perNode.stream().filter(item -> !item.isNone()).toList();
      step.set("tres_per_node", TresCount.spell(others, controller, false));
    }
  }
}
