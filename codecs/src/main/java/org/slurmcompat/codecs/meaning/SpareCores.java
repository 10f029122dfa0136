package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.isLimit;
import static org.slurmcompat.codecs.meaning.BindingFlags.TO_THREADS;
import static org.slurmcompat.codecs.meaning.BindingFlags.VERBOSE;

import org.slurmcompat.matrix.Release;

/**
 * The launch of a step that {@code -c} confines. 20.11 gives it half a core too much for each task
 * with an even count. The node then finds no binding that fits, and lets the tasks share all cores.
 */
final class SpareCores {
  private static final long OVERCOMMIT = 0x80;

  private SpareCores() {}

  /** The binding that the node would have chosen without those cores, or 0. */
  static Rule.OfNumber binding(Crossing crossing) {
    Release from = crossing.from();
    if (from.isBefore(Release.V22_05) || crossing.to() != Release.V20_11) {
      return row -> 0;
    }
    SourceField binding = crossing.read("cpu_bind_type");
    SourceField perTask = crossing.read("tres_per_task");
    SourceField tasks = crossing.read("task_count");
    SourceField nodes = crossing.read("node_count");
    SourceField threads = crossing.read("threads_per_core");
    SourceField tasksPerCore = crossing.read("ntasks_per_core");
    SourceField flags = crossing.read("flags");
    return row -> {
      boolean isLeftToNode =
          (row.number(binding) & ~VERBOSE) == 0
              && (row.number(flags) & OVERCOMMIT) == 0
              && !isLimit(row.number(threads))
              && !isLimit(row.number(tasksPerCore));
      boolean hasSpareCores =
          row.number(tasks) > row.number(nodes)
              && TresCount.parse(row.text(perTask), from).stream()
                  .anyMatch(item -> item.isCpu() && item.number() % 2 == 0);
      // Any other node would only tell the tasks of a binding that they do not have.
      return isLeftToNode && hasSpareCores && row.sender().nodesBindTasks() ? TO_THREADS : 0;
    };
  }
}
