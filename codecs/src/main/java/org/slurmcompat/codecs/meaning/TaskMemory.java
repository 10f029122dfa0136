package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.meaning.StepFlags.OVERCOMMIT;
import static org.slurmcompat.codecs.meaning.StepFlags.WHOLE;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * The memory of a step with {@code -c} and {@code --mem-per-cpu} that has whole nodes. Up to 20.02
 * it is that of the tasks' CPUs, and a newer controller would count every CPU of those nodes.
 */
public final class TaskMemory {
  private TaskMemory() {}

  /** For a step request of the controller's release, inside another command's job. */
  public static boolean isOpen(Struct step, Release client, Release controller) {
    return client.isBefore(Release.V20_11)
        && (showsCpus(step) || controller.isAtLeast(Release.V23_11))
        && canAskByNode(step);
  }

  /**
   * Asks by the node in such a request, if the step has {@code -c} and its job has the memory.
   *
   * @param asked the same request in the client's release
   */
  public static void settle(
      Struct asked, Struct step, Release controller, Struct job, Struct allocation) {
    // A request with -c1 looks like one without, so only its job or its line can tell.
    boolean hasOneCpu =
        (job.number("cpus_per_task") == 1 && StepTres.namesCpus(job, controller))
            || InheritedCpus.isOverridden(asked);
    long cpusOfNode = step.number("cpu_count") / step.number("min_nodes");
    long byNode = StepHoldings.onNode(step.number("pn_min_memory"), cpusOfNode);
    if ((showsCpus(step) || hasOneCpu) && hasRoom(step, byNode, job, allocation)) {
      step.set("pn_min_memory", byNode);
    }
  }

  private static boolean showsCpus(Struct step) {
    return step.number("cpu_count") > step.number("num_tasks");
  }

  /** The controller rejects too much memory for each CPU, but lets a step wait for it by node. */
  private static boolean hasRoom(Struct step, long byNode, Struct job, Struct allocation) {
    long ofJob = job.number("pn_min_memory");
    long nodesWithRoom =
        StepTaskCount.cpusOfNodes(step, allocation).stream()
            .filter(cpus -> byNode <= StepHoldings.onNode(ofJob, cpus))
            .count();
    return StepHoldings.megabytes(ofJob) == 0 || nodesWithRoom >= step.number("min_nodes");
  }

  /** It must be known how many tasks each node gets. */
  private static boolean canAskByNode(Struct step) {
    long memory = step.number("pn_min_memory");
    long nodes = step.number("min_nodes");
    return StepHoldings.isPerCpu(memory)
        && StepHoldings.megabytes(memory) > 0
        && (step.number("flags") & (WHOLE | OVERCOMMIT)) == WHOLE
        && nodes > 0
        && (step.number("max_nodes") == 1 || step.number("num_tasks") == nodes);
  }
}
