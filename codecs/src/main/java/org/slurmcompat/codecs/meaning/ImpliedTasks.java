package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.slurmcompat.matrix.Release;

/**
 * The tasks of {@code --ntasks-per-node} on a fixed number of nodes. Up to 22.05 the command counts
 * them, and sbatch exports that count. It also takes a range that {@code --nodelist} fills for a
 * fixed number, where it otherwise counts a task for each socket, core and thread that was asked.
 */
final class ImpliedTasks {
  private ImpliedTasks() {}

  static boolean isOpen(Crossing crossing) {
    return crossing.from().isAtLeast(Release.V23_02) && crossing.to().isBefore(Release.V23_02);
  }

  /** The count that an older command would add to a new job, or {@code NO_VAL}. */
  static Rule.OfNumber of(Crossing crossing) {
    SourceField tasks = crossing.read("num_tasks");
    SourceField tasksPerNode = crossing.read("ntasks_per_node");
    SourceField minNodes = crossing.read("min_nodes");
    SourceField maxNodes = crossing.read("max_nodes");
    SourceField nodeList = crossing.read("req_nodes");
    SourceField commandLine = crossing.read("submit_line");
    Rule.OfNumber threads = threadsOfBatchNode(crossing);
    return row -> {
      if (row.number(tasks) != NO_VAL || row.isNull(commandLine)) {
        return NO_VAL;
      }
      long fewest = row.number(minNodes) == NO_VAL ? 1 : row.number(minNodes);
      long most = row.number(maxNodes) == NO_VAL ? fewest : row.number(maxNodes);
      boolean isRange = most != fewest;
      if (isRange && Nodes.in(row.text(nodeList)).stream().distinct().count() < most) {
        return NO_VAL;
      }
      long perNode = row.number(tasksPerNode) % NO_VAL16;
      long each = perNode == 0 && isRange ? threads.apply(row) : perNode;
      return each == 0 ? NO_VAL : Math.min(most * each, Integer.MAX_VALUE);
    };
  }

  /** The node would export the tasks of all nodes that the job got, which can be more. */
  static BiConsumer<Row, Variables> exporter(Crossing crossing) {
    if (!isOpen(crossing)) {
      return (row, variables) -> {};
    }
    Rule.OfNumber implied = of(crossing);
    return (row, variables) -> {
      long tasks = implied.apply(row);
      // The plain names would speak for every component of a heterogeneous job.
      if (tasks != NO_VAL && !JobEnvironment.isHeterogeneous(variables)) {
        variables.set("SLURM_NTASKS", Long.toString(tasks));
        variables.set("SLURM_NPROCS", Long.toString(tasks));
      }
    };
  }

  /** 0 if the job has no script, or names none of the three. */
  private static Rule.OfNumber threadsOfBatchNode(Crossing crossing) {
    SourceField script = crossing.read("script");
    List<SourceField> factors =
        Stream.of("sockets_per_node", "cores_per_socket", "threads_per_core")
            .map(crossing::read)
            .toList();
    return row ->
        row.isNull(script)
            ? 0
            : factors.stream()
                .mapToLong(factor -> row.number(factor) % NO_VAL16)
                .filter(count -> count > 0)
                .reduce((one, other) -> Math.min(one * other, NO_VAL16))
                .orElse(0);
  }
}
