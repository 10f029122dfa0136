package org.slurmcompat.codecs.meaning;

import java.util.ArrayList;
import java.util.List;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * An older srun inside a batch job with {@code --gpus-per-task} or {@code --gpu-bind}. From 23.11
 * such a job tells srun of them in a variable that no older one reads, so every task would see all
 * of the step's GPUs.
 */
public final class InheritedBinding {
  private InheritedBinding() {}

  public static boolean isOpen(Release client, Release node) {
    return client.isBefore(Release.V23_11) && node.isAtLeast(Release.V23_11);
  }

  /**
   * Adds the job's binding of each resource for which srun has none.
   *
   * @param asked the launch in the client's release
   * @param launch the same in the node's, with the controller's credential
   * @param hasOwnCount whether the step has a {@code --gpus-per-task}, which implies its own
   */
  public static void state(Struct asked, Struct launch, Release node, boolean hasOwnCount) {
    Variables variables = new Variables(asked.get("environment"));
    String component = variables.componentOf(launch.struct("credential").number("job_id"));
    List<TresBinding> all = new ArrayList<>(TresBinding.parse(launch.text("tres_bind")));
    List<String> named = all.stream().map(TresBinding::resource).toList();
    TresBinding.parse(variables.get("SLURM_TRES_BIND" + component)).stream()
        .filter(binding -> !named.contains(binding.resource()))
        .filter(binding -> !(hasOwnCount && binding.isPerTask()))
        .forEach(all::add);
    launch.set("tres_bind", TresBinding.spell(all, node));
  }
}
