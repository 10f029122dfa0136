package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/**
 * The nodes of a job with both {@code --gpus} and a count of GPUs for each node. From 21.08 the
 * command divides the one by the other. Up to 22.05 it has by then counted the tasks of {@code
 * --ntasks-per-node} on one node, and relies on the controller to fill the others.
 */
final class NodesOfGpus {
  private NodesOfGpus() {}

  /** Tells the new jobs whose command counted the tasks of one node, though it may have more. */
  static Predicate<Row> isCountedOnOneNode(Crossing crossing) {
    SourceField perJob = crossing.read("tres_per_job");
    SourceField perNode = crossing.read("tres_per_node");
    SourceField tasks = crossing.read("num_tasks");
    SourceField tasksPerNode = crossing.read("ntasks_per_node");
    JobPurpose purpose = JobPurpose.of(crossing);
    return row ->
        !row.isNull(perJob)
            && !row.isNull(perNode)
            && row.number(tasks) == row.number(tasksPerNode)
            && !purpose.isUpdate(row);
  }

  /** The job's fewest nodes, with those that an older command leaves to the controller. */
  static Rule.OfNumber fewest(Crossing crossing) {
    SourceField minNodes = crossing.read("min_nodes");
    if (crossing.from().isAtLeast(Release.V21_08)) {
      return row -> row.number(minNodes);
    }
    SourceField perJob = crossing.read("tres_per_job");
    SourceField perNode = crossing.read("tres_per_node");
    return row -> {
      long sent = row.number(minNodes);
      long each = GpuTasks.gpusIn(row.text(perNode));
      long needed = each == 0 ? 0 : GpuTasks.gpusIn(row.text(perJob)) / each;
      return needed > 1 && (sent == NO_VAL || sent < needed) ? needed : sent;
    };
  }

  /**
   * The fewest nodes for a new job's request. The controller would count its other GRES on the
   * nodes that were sent, and so hold too few against a limit.
   */
  static Optional<Rule.OfNumber> stated(Crossing crossing, Optional<Rule.OfNumber> ordinary) {
    if (crossing.from().isAtLeast(Release.V21_08) || crossing.to().isBefore(Release.V21_08)) {
      return ordinary;
    }
    SourceField minNodes = crossing.read("min_nodes");
    SourceField maxNodes = crossing.read("max_nodes");
    SourceField perJob = crossing.read("tres_per_job");
    SourceField perNode = crossing.read("tres_per_node");
    Rule.OfNumber otherwise = ordinary.orElse(row -> row.number(minNodes));
    Rule.OfNumber fewest = fewest(crossing);
    JobPurpose purpose = JobPurpose.of(crossing);
    return Optional.of(
        row -> {
          long nodes = fewest.apply(row);
          boolean followsFromGpus =
              nodes != row.number(minNodes)
                  && nodes <= row.number(maxNodes)
                  && GpuTasks.areSameKinds(row.text(perJob), row.text(perNode))
                  && !purpose.isUpdate(row);
          long others = otherwise.apply(row);
          return followsFromGpus && (others == NO_VAL || others < nodes) ? nodes : others;
        });
  }

  /**
   * Refuses a job whose tasks need so many nodes that its GPUs do not suffice for one on each. From
   * 20.11 to 23.02 it runs with nodes that have none. A later controller would reject it without
   * saying why, or give it more GPUs than it asked for.
   */
  static ObjLongConsumer<Row> requireOneOnEach(Crossing crossing) {
    SourceField perJob = crossing.read("tres_per_job");
    Release from = crossing.from();
    Direction direction = crossing.direction();
    return (row, nodes) -> {
      if (allowsNodesWithoutGpus(from)
          && TresCount.parse(row.text(perJob), from).stream()
              .anyMatch(total -> total.isGpu() && total.number() > 0 && total.number() < nodes)) {
        throw direction.lacking(
            "support for --gpus below the job's count of nodes",
            NodesOfGpus::allowsNodesWithoutGpus);
      }
    };
  }

  private static boolean allowsNodesWithoutGpus(Release release) {
    return release.isAtLeast(Release.V20_11) && release.isBefore(Release.V23_11);
  }
}
