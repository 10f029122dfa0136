package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.meaning.StepFlags.OVERCOMMIT;
import static org.slurmcompat.codecs.meaning.StepFlags.WHOLE;

import org.slurmcompat.codecs.value.Struct;

/**
 * The memory of a step with {@code -c} and {@code --mem-per-cpu} that has whole nodes. Up to 20.02
 * it is that of the tasks' CPUs, and a newer controller would count every CPU of those nodes.
 */
final class TaskMemory {
  private TaskMemory() {}

  /** Asks for the tasks' memory by the node, if it is known how many tasks each node gets. */
  static void reckon(Struct step) {
    long memory = step.number("pn_min_memory");
    long tasks = step.number("num_tasks");
    long cpus = step.number("cpu_count");
    long nodes = step.number("min_nodes");
    if (StepHoldings.isPerCpu(memory)
        && StepHoldings.megabytes(memory) > 0
        && (step.number("flags") & (WHOLE | OVERCOMMIT)) == WHOLE
        && cpus > tasks
        && nodes > 0
        && (step.number("max_nodes") == 1 || tasks == nodes)) {
      step.set("pn_min_memory", StepHoldings.onNode(memory, cpus / nodes));
    }
  }
}
