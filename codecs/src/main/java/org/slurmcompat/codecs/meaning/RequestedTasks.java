package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/** A job's task count, where the client leaves it to a cluster that expects it from the client. */
public final class RequestedTasks implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from().isAtLeast(Release.V23_02) && crossing.to().isBefore(Release.V23_02)) {
      return Optional.of(fromTasksPerNode(crossing));
    }
    return Optional.of(corrected(crossing, GpuTasks.counted(crossing)));
  }

  /** An older client's count, made to agree with the nodes as a newer controller reads them. */
  static Rule.OfNumber corrected(Crossing crossing, Rule.OfNumber tasks) {
    return FilledNodes.roundedUp(crossing, ArbitraryLayout.withListedTasks(crossing, tasks));
  }

  /** Without a count, a cluster up to 22.05 gives the job no {@code SLURM_NTASKS}. */
  private static Rule fromTasksPerNode(Crossing crossing) {
    SourceField tasks = crossing.read("num_tasks");
    SourceField tasksPerNode = crossing.read("ntasks_per_node");
    SourceField minNodes = crossing.read("min_nodes");
    SourceField maxNodes = crossing.read("max_nodes");
    SourceField commandLine = crossing.read("submit_line");
    return Rule.number(
        row -> {
          long asked = row.number(tasks);
          long perNode = row.number(tasksPerNode);
          long nodes = row.number(minNodes) == NO_VAL ? 1 : row.number(minNodes);
          boolean isRange = row.number(maxNodes) != NO_VAL && row.number(maxNodes) != nodes;
          boolean isImplied = asked == NO_VAL && perNode != NO_VAL16 && perNode != 0 && !isRange;
          return isImplied && row.text(commandLine) != null
              ? Math.min(nodes * perNode, Integer.MAX_VALUE)
              : asked;
        });
  }
}
