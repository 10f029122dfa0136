package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.function.Predicate;

/**
 * A job that overcommits, with {@code -c} and several tasks on a node. From 23.11 the command lists
 * that count among the resources of each task. The controller then looks for the CPUs of every task
 * among those of one, and never starts the job. Without the list it overcommits as before.
 */
final class OvercommittedCpus {
  private OvercommittedCpus() {}

  /** Tells the new jobs whose {@code -c} must stay out of that list. */
  static Predicate<Row> mustStayUnlisted(Crossing crossing) {
    SourceField overcommit = crossing.read("overcommit");
    SourceField shared = crossing.read("shared");
    SourceField tasks = crossing.read("num_tasks");
    SourceField tasksPerNode = crossing.read("ntasks_per_node");
    SourceField minNodes = crossing.read("min_nodes");
    return row ->
        row.number(overcommit) == 1
            && row.number(shared) != ExactCpus.EXCLUSIVE_JOB
            && (row.number(tasks) % NO_VAL > Math.max(1, row.number(minNodes) % NO_VAL)
                || row.number(tasksPerNode) % NO_VAL16 > 1);
  }
}
