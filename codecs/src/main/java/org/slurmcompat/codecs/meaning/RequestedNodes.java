package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.slurmcompat.matrix.Release;

/**
 * The fewest nodes that a job's tasks need, where the user gave only {@code -n} and {@code
 * --ntasks-per-node}. From 23.11 the command works it out. An older controller would take that for
 * the user's wish, and queue a job that it should reject.
 */
public final class RequestedNodes implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Optional<Rule.OfNumber> needed = needed(crossing);
    return NodeForEachRepeat.bound(
        crossing,
        NodesOfGpus.stated(
            crossing,
            FilledNodes.isExpected(crossing) ? Optional.of(orFilled(crossing, needed)) : needed));
  }

  /** A job that goes without its task count must still have the nodes for it. */
  private static Rule.OfNumber orFilled(Crossing crossing, Optional<Rule.OfNumber> needed) {
    SourceField minNodes = crossing.read("min_nodes");
    Rule.OfNumber ordinary = needed.orElse(row -> row.number(minNodes));
    Rule.OfNumber filled = FilledNodes.nodes(crossing);
    Predicate<Row> isLeftOpen = NodeRange.isLeftOpen(crossing);
    return row -> (isLeftOpen.test(row) ? filled : ordinary).apply(row);
  }

  private static Optional<Rule.OfNumber> needed(Crossing crossing) {
    boolean isExpected = crossing.to().isAtLeast(Release.V23_11);
    if (isExpected == crossing.from().isAtLeast(Release.V23_11)) {
      return Optional.empty();
    }
    SourceField minNodes = crossing.read("min_nodes");
    SourceField maxNodes = crossing.read("max_nodes");
    SourceField tasks = crossing.read("num_tasks");
    SourceField tasksPerNode = crossing.read("ntasks_per_node");
    ObjLongConsumer<Row> requireGpus = NodesOfGpus.requireOneOnEach(crossing);
    Predicate<Row> hasDerivedCount =
        FilledNodes.isCountedByThreads(crossing).or(GpuTasks.areCountedPerNode(crossing));
    JobPurpose purpose = JobPurpose.of(crossing);
    // Up to 20.11 srun asks for one node or more when it is given no count.
    long unset = crossing.from().isBefore(Release.V21_08) ? 1 : NO_VAL;
    return Optional.of(
        row -> {
          long nodes = row.number(minNodes);
          long perNode = row.number(tasksPerNode);
          if (row.number(tasks) == NO_VAL
              || perNode == NO_VAL16
              || perNode == 0
              || row.number(maxNodes) != NO_VAL
              || purpose.isUpdate(row)) {
            return nodes;
          }
          long needed = (row.number(tasks) + perNode - 1) / perNode;
          if (!isExpected) {
            return nodes == needed ? NO_VAL : nodes;
          }
          if (nodes != NO_VAL && nodes != unset) {
            return nodes;
          }
          requireGpus.accept(row, needed);
          // A newer command goes by typed counts alone, and leaves these nodes to the controller.
          return hasDerivedCount.test(row) ? nodes : needed;
        });
  }
}
