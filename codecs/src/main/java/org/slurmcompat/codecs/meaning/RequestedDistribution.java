package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;

/**
 * A job's {@code --distribution}. Where an older client has dropped the repeats of an {@link
 * ArbitraryLayout}, the job gets its nodes as any other, as it did up to 23.02, unless it has
 * {@link RestoredRepeats}.
 */
public final class RequestedDistribution implements Meaning {
  private static final long UNKNOWN = 0x2000;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    SourceField distribution = crossing.read("task_dist");
    SourceField nodes = crossing.read("req_nodes");
    SourceField tasks = crossing.read("num_tasks");
    LongUnaryOperator known = crossing.lossyMapping("TaskDistribution", distribution);
    boolean needsRepeats = ArbitraryLayout.onlyControllerListsTasks(crossing);
    Predicate<Row> getsRepeats = RestoredRepeats.isNeeded(crossing);
    Rule.OfNumber addedNodes = NodeForEachRepeat.nodes(crossing);
    return Optional.of(
        Rule.number(
            row -> {
              long asked = row.number(distribution);
              boolean lacksRepeats =
                  needsRepeats
                      && !getsRepeats.test(row)
                      && ArbitraryLayout.isArbitrary(asked)
                      && Nodes.in(row.text(nodes)).size()
                          != ArbitraryLayout.taskCount(row.number(tasks), row.text(nodes));
              boolean isOrdinary = lacksRepeats || addedNodes.apply(row) > 0;
              return known.applyAsLong(
                  isOrdinary ? (asked & ~ArbitraryLayout.LAYOUT) | UNKNOWN : asked);
            }));
  }
}
