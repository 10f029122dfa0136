package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.Optional;
import java.util.function.Predicate;

/**
 * A range of nodes beside a task count and {@code --ntasks-per-node}. Up to 22.05 the job gets only
 * the nodes that its tasks fill, and salloc and srun count on that. A newer controller gives it as
 * many as it can.
 */
public final class NodeRange implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    return NodeForEachRepeat.bound(crossing, UpdatedNodeCount.most(crossing, filled(crossing)));
  }

  private static Optional<Rule.OfNumber> filled(Crossing crossing) {
    if (!FilledNodes.isExpected(crossing)) {
      return Optional.empty();
    }
    SourceField minNodes = crossing.read("min_nodes");
    SourceField maxNodes = crossing.read("max_nodes");
    SourceField tasks = crossing.read("num_tasks");
    SourceField tasksPerNode = crossing.read("ntasks_per_node");
    Predicate<Row> isBatch = JobPurpose.isBatch(crossing);
    JobPurpose purpose = JobPurpose.of(crossing);
    return Optional.of(
        row -> {
          long most = row.number(maxNodes);
          long filled =
              FilledNodes.nodes(row.number(tasks), row.number(tasksPerNode), row.number(minNodes));
          return most == NO_VAL || filled == 0 || isBatch.test(row) || purpose.isUpdate(row)
              ? most
              : Math.min(most, filled);
        });
  }
}
