package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.Release;

/** A job's task count, where the client leaves it to a cluster that expects it from the client. */
public final class RequestedTasks implements Meaning {
  private static final long NO_VAL = 0xfffffffeL;
  private static final long NO_VAL16 = 0xfffe;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from().isAtLeast(Release.V23_02) && crossing.to().isBefore(Release.V23_02)) {
      return Optional.of(fromTasksPerNode(crossing));
    }
    SourceField sent = crossing.read("num_tasks");
    boolean lacksGpuTasks =
        crossing.from() == Release.V20_11 && crossing.to().isAtLeast(Release.V21_08);
    return Optional.of(
        ArbitraryLayout.withListedTasks(
            crossing, lacksGpuTasks ? fromTasksPerGpu(crossing) : row -> row.number(sent)));
  }

  /**
   * A later controller replaces the count with this one after it has reckoned the CPUs. With too
   * few of those it never runs the job.
   */
  private static Rule.OfNumber fromTasksPerGpu(Crossing crossing) {
    SourceField tasks = crossing.read("num_tasks");
    SourceField tasksPerGpu = crossing.read("ntasks_per_tres");
    SourceField perJob = crossing.read("tres_per_job");
    SourceField perNode = crossing.read("tres_per_node");
    SourceField minNodes = crossing.read("min_nodes");
    JobPurpose purpose = JobPurpose.of(crossing);
    return row -> {
      long asked = row.number(tasks);
      long perGpu = row.number(tasksPerGpu);
      if (perGpu == NO_VAL16 || purpose.isUpdate(row)) {
        return asked;
      }
      long nodes = nodesOrOne(row.number(minNodes));
      long gpus = Math.max(gpusIn(row.text(perJob)), nodes * gpusIn(row.text(perNode)));
      return gpus > 0 && gpus < NO_VAL16 && perGpu > 0 ? gpus * perGpu : asked;
    };
  }

  private static long nodesOrOne(long minNodes) {
    return minNodes == NO_VAL ? 1 : minNodes;
  }

  private static long gpusIn(@Nullable String list) {
    return TresCount.parse(list, Release.V20_11).stream()
        .filter(item -> item.isGpu() && item.count().matches("\\d{0,5}"))
        .mapToLong(item -> item.count().isEmpty() ? 1 : Long.parseLong(item.count()))
        .sum();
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
          long nodes = nodesOrOne(row.number(minNodes));
          boolean isRange = row.number(maxNodes) != NO_VAL && row.number(maxNodes) != nodes;
          boolean isImplied = asked == NO_VAL && perNode != NO_VAL16 && perNode != 0 && !isRange;
          return isImplied && row.text(commandLine) != null
              ? Math.min(nodes * perNode, Integer.MAX_VALUE)
              : asked;
        });
  }
}
