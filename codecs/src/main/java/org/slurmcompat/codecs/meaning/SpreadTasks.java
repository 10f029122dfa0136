package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.function.Predicate;

/**
 * {@code --spread-job} with {@code --ntasks-per-node} and no count of nodes. Up to 22.05 the
 * command sends the tasks of one node, and its controller fills every node that the job spreads
 * over. A newer controller would give each node the CPUs of just one of those tasks.
 */
final class SpreadTasks {
  static final long SPREAD_JOB = 0x100;

  private SpreadTasks() {}

  static Predicate<Row> isSpread(Crossing crossing) {
    SourceField flags = crossing.read("bitflags");
    return row -> (row.number(flags) & SPREAD_JOB) != 0;
  }

  /**
   * Tells the jobs that must go without their task count, as a newer command sends them. A batch
   * job keeps it, because its srun would otherwise start more tasks than a typed {@code -n}.
   */
  static Predicate<Row> areLeftOpen(Crossing crossing) {
    SourceField tasks = crossing.read("num_tasks");
    SourceField tasksPerNode = crossing.read("ntasks_per_node");
    SourceField maxNodes = crossing.read("max_nodes");
    SourceField overcommit = crossing.read("overcommit");
    Predicate<Row> isBatch = JobPurpose.isBatch(crossing);
    return isSpread(crossing)
        .and(
            row ->
                row.number(tasks) == row.number(tasksPerNode)
                    && row.number(maxNodes) == NO_VAL
                    && row.number(overcommit) != 1
                    && !isBatch.test(row));
  }
}
