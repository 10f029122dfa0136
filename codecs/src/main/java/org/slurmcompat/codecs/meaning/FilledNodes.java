package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.List;
import java.util.function.Predicate;
import org.slurmcompat.matrix.Release;

/**
 * The tasks of {@code salloc --ntasks-per-node} beside a count that does not fill the nodes. Up to
 * 22.05 the controller rounds the count up, and salloc exports that. A newer controller would leave
 * the job too few CPUs for those tasks.
 */
final class FilledNodes {

  private FilledNodes() {}

  static boolean isExpected(Crossing crossing) {
    return crossing.from().isBefore(Release.V23_02) && crossing.to().isAtLeast(Release.V23_02);
  }

  /** How many nodes the tasks take; 0 unless both counts were given. */
  static Rule.OfNumber nodes(Crossing crossing) {
    SourceField tasks = crossing.read("num_tasks");
    SourceField tasksPerNode = crossing.read("ntasks_per_node");
    Rule.OfNumber minNodes = NodesOfGpus.fewest(crossing);
    return row -> nodes(row.number(tasks), row.number(tasksPerNode), minNodes.apply(row));
  }

  private static long nodes(long tasks, long tasksPerNode, long minNodes) {
    if (tasks == NO_VAL || tasksPerNode == NO_VAL16 || tasksPerNode == 0) {
      return 0;
    }
    return Math.max((tasks + tasksPerNode - 1) / tasksPerNode, minNodes == NO_VAL ? 0 : minNodes);
  }

  static Rule.OfNumber roundedUp(Crossing crossing, Rule.OfNumber tasks) {
    if (!isExpected(crossing)) {
      return tasks;
    }
    SourceField tasksPerNode = crossing.read("ntasks_per_node");
    Rule.OfNumber minNodes = NodesOfGpus.fewest(crossing);
    SourceField maxNodes = crossing.read("max_nodes");
    Predicate<Row> isSalloc = JobPurpose.isOldSalloc(crossing);
    Predicate<Row> isMiscounted = isCountedByThreads(crossing).and(isSalloc.negate());
    Predicate<Row> reliesOnIt =
        isSalloc.or(NodesOfGpus.isCountedOnOneNode(crossing)).or(isMiscounted);
    SourceField perTask = crossing.read("tres_per_task");
    SourceField overcommit = crossing.read("overcommit");
    Release from = crossing.from();
    boolean fillsForOneTask = from.isBefore(Release.V21_08);
    return row -> {
      long asked = tasks.apply(row);
      long perNode = row.number(tasksPerNode);
      long nodes = nodes(asked, perNode, minNodes.apply(row));
      // From 21.08 a job of one task gets the CPUs of just that one. If srun miscounted it, a
      // controller from 25.11 would never start it.
      boolean isFilled =
          nodes > 0
              && row.number(overcommit) != 1
              && nodes <= row.number(maxNodes)
              && (fillsForOneTask || asked > 1 || isMiscounted.test(row));
      // From 20.11 a job is rejected if all its tasks have fewer GPUs than those of one node.
      boolean lacksGpus =
          from.isAtLeast(Release.V20_11)
              && nodes == 1
              && TresCount.parse(row.text(perTask), from).stream().anyMatch(TresCount::isGpu);
      return isFilled && !lacksGpus && reliesOnIt.test(row)
          ? Math.min(nodes * perNode, Integer.MAX_VALUE)
          : asked;
    };
  }

  /**
   * Given sockets, cores and threads, srun counts a task for each thread and overlooks the rest.
   */
  static Predicate<Row> isCountedByThreads(Crossing crossing) {
    List<SourceField> factors = ImpliedTasks.FACTORS.stream().map(crossing::read).toList();
    JobPurpose purpose = JobPurpose.of(crossing);
    Predicate<Row> isBatch = JobPurpose.isBatch(crossing);
    SourceField tasks = crossing.read("num_tasks");
    SourceField minNodes = crossing.read("min_nodes");
    return row ->
        row.number(tasks)
                == factors.stream()
                    .mapToLong(factor -> row.number(factor) % NO_VAL16)
                    .reduce(Math.max(1, row.number(minNodes) % NO_VAL), (one, other) -> one * other)
            && !purpose.isUpdate(row)
            && !isBatch.test(row);
  }
}
