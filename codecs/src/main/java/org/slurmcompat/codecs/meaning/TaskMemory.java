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

  /** For a step request that shows its {@code -c}. */
  static void reckon(Struct step) {
    if (step.number("cpu_count") > step.number("num_tasks")) {
      askByNode(step);
    }
  }

  /** A request with {@code -c1} looks like one without, so only its job can tell. */
  public static boolean mayInheritOneCpu(Struct step, Release client, Release controller) {
    return client.isBefore(Release.V20_11)
        && controller.isAtLeast(Release.V23_11)
        && step.number("cpu_count") == step.number("num_tasks")
        && canAskByNode(step);
  }

  /** For such a request, and its job as the controller lists it. */
  public static void reckonIfInherited(Struct step, Release controller, Struct job) {
    if (job.number("cpus_per_task") == 1 && StepTres.namesCpus(job, controller)) {
      askByNode(step);
    }
  }

  /**
   * Whether the step now asks by the node.
   *
   * @param asked the step request in the client's release
   * @param step the same in the controller's
   */
  public static boolean isReckoned(Struct asked, Struct step) {
    return StepHoldings.isPerCpu(asked.number("pn_min_memory")) && step.number("pn_min_memory") > 0;
  }

  /** The controller rejects too much memory for each CPU, but lets such a step wait for ever. */
  public static void undoIfExcessive(Struct asked, Struct step, Struct job, Struct allocation) {
    long ofJob = job.number("pn_min_memory");
    long nodesWithRoom =
        StepTaskCount.cpusOfNodes(step, allocation).stream()
            .filter(cpus -> step.number("pn_min_memory") <= StepHoldings.onNode(ofJob, cpus))
            .count();
    if (StepHoldings.megabytes(ofJob) > 0 && nodesWithRoom < step.number("min_nodes")) {
      step.set("pn_min_memory", asked.number("pn_min_memory"));
    }
  }

  private static void askByNode(Struct step) {
    if (canAskByNode(step)) {
      long cpusOfNode = step.number("cpu_count") / step.number("min_nodes");
      step.set("pn_min_memory", StepHoldings.onNode(step.number("pn_min_memory"), cpusOfNode));
    }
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
