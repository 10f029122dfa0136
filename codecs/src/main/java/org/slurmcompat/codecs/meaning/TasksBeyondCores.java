package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.isLimit;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A step with {@code --ntasks-per-core=1} and no count of tasks, under {@code salloc -c1}. A
 * controller from 24.05 counts a task for each thread and then rejects the step. 22.05 would start
 * them all, but its own srun and that of 23.02 do not inherit {@code -c}, and start one on each
 * node.
 */
public final class TasksBeyondCores {
  private TasksBeyondCores() {}

  /** Whether this step request, of the client's release, has that limit and an inherited count. */
  public static boolean isOpen(Struct step, Release controller) {
    return StepTaskCount.isOpen(step, controller)
        && !InheritedCpus.inherits(controller)
        && isLimit(step.number("ntasks_per_core"))
        && !InheritedCpus.isOverridden(step);
  }

  /** Asks for what the cluster's own srun would, if a core would otherwise get too many tasks. */
  public static void avoid(Struct step, Release client, Struct node) {
    long held = StepTaskCount.listedCpus(step, client) * step.number("ntasks_per_core");
    if (held < Nodes.cpusOfCore(node)) {
      step.set("num_tasks", Math.max(step.number("min_nodes"), step.number("max_nodes")));
      InheritedCpus.drop(step, client);
    }
  }
}
