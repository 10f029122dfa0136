package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.Optional;
import java.util.function.Predicate;

/**
 * A range of nodes beside {@code --ntasks-per-node}, for which salloc and srun up to 22.05 always
 * send a task count. Their controller gives the job at most a node for each task, and fills every
 * node that it gives. salloc then exports the tasks of all those nodes.
 */
public final class NodeRange implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Optional<Rule.OfNumber> most =
        FilledNodes.isExpected(crossing) ? Optional.of(most(crossing)) : Optional.empty();
    return NodeForEachRepeat.bound(crossing, UpdatedNodeCount.most(crossing, most));
  }

  /**
   * Tells the jobs that may get more nodes than their tasks fill. A newer controller fills those
   * only for a job without a task count.
   */
  static Predicate<Row> isLeftOpen(Crossing crossing) {
    return FilledNodes.isExpected(crossing)
        ? isOpenRangeOfSalloc(crossing).or(SpreadTasks.areLeftOpen(crossing))
        : row -> false;
  }

  private static Predicate<Row> isOpenRangeOfSalloc(Crossing crossing) {
    Rule.OfNumber filled = FilledNodes.nodes(crossing);
    Rule.OfNumber most = most(crossing);
    SourceField overcommit = crossing.read("overcommit");
    Predicate<Row> isSalloc = JobPurpose.isOldSalloc(crossing);
    return row -> {
      long fewest = filled.apply(row);
      if (fewest == 0) {
        return false;
      }
      long capped = most.apply(row);
      return capped != NO_VAL
          && capped > fewest
          && row.number(overcommit) != 1
          && isSalloc.test(row);
    };
  }

  private static Rule.OfNumber most(Crossing crossing) {
    Rule.OfNumber filled = FilledNodes.nodes(crossing);
    SourceField maxNodes = crossing.read("max_nodes");
    SourceField tasks = crossing.read("num_tasks");
    SourceField perJob = crossing.read("tres_per_job");
    SourceField perTask = crossing.read("tres_per_task");
    Predicate<Row> isBatch = JobPurpose.isBatch(crossing);
    JobPurpose purpose = JobPurpose.of(crossing);
    return row -> {
      long most = row.number(maxNodes);
      long fewest = filled.apply(row);
      if (most == NO_VAL || fewest == 0 || isBatch.test(row) || purpose.isUpdate(row)) {
        return most;
      }
      // A job with a total of GPUs gets the fewest nodes that have them.
      boolean countsGpus = !row.isNull(perJob) || !row.isNull(perTask);
      return Math.min(most, countsGpus ? fewest : Math.max(fewest, row.number(tasks)));
    };
  }
}
