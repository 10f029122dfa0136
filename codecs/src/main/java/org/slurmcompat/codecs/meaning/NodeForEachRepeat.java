package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import java.util.function.Predicate;
import org.slurmcompat.matrix.Release;

/**
 * {@code salloc -m arbitrary} with a repeated node and no {@code -n}. Up to 20.11 salloc takes the
 * job's nodes for its tasks, and its controller adds a node for each repeat. With fewer nodes,
 * salloc ends without running its command.
 */
final class NodeForEachRepeat {
  private NodeForEachRepeat() {}

  private static boolean isExpected(Crossing crossing) {
    return crossing.from().isBefore(Release.V21_08)
        && ArbitraryLayout.onlyControllerListsTasks(crossing);
  }

  /** How many nodes such a job needs, or 0 for any other. */
  static Rule.OfNumber nodes(Crossing crossing) {
    if (!isExpected(crossing)) {
      return row -> 0;
    }
    SourceField distribution = crossing.read("task_dist");
    SourceField list = crossing.read("req_nodes");
    SourceField tasks = crossing.read("num_tasks");
    Predicate<Row> isSalloc = JobPurpose.isOldSalloc(crossing);
    return row -> {
      if (!ArbitraryLayout.isArbitrary(row.number(distribution)) || !isSalloc.test(row)) {
        return 0;
      }
      long entries = ArbitraryLayout.taskCount(row.number(tasks), row.text(list));
      return entries > row.number(tasks) ? entries : 0;
    };
  }

  /** Either bound of the job's nodes: that count, or else what {@code ordinary} gives. */
  static Optional<Rule> bound(Crossing crossing, Optional<Rule.OfNumber> ordinary) {
    if (!isExpected(crossing)) {
      return ordinary.map(Rule::number);
    }
    SourceField sent = crossing.read(crossing.fieldName());
    Rule.OfNumber otherwise = ordinary.orElse(row -> row.number(sent));
    Rule.OfNumber nodes = nodes(crossing);
    return Optional.of(
        Rule.number(row -> nodes.apply(row) > 0 ? nodes.apply(row) : otherwise.apply(row)));
  }
}
