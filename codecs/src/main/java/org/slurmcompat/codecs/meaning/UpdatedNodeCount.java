package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * {@code scontrol update NumNodes=2}. From 23.02 scontrol sends that count as both ends of the
 * job's range. An older one sends no upper end, and a newer controller would choose its own.
 */
final class UpdatedNodeCount {

  private UpdatedNodeCount() {}

  /** The most nodes: those of such an update, or else what {@code ordinary} gives. */
  static Optional<Rule.OfNumber> most(Crossing crossing, Optional<Rule.OfNumber> ordinary) {
    if (crossing.from().isAtLeast(Release.V23_02) || crossing.to().isBefore(Release.V23_02)) {
      return ordinary;
    }
    SourceField minNodes = crossing.read("min_nodes");
    SourceField maxNodes = crossing.read("max_nodes");
    Rule.OfNumber otherwise = ordinary.orElse(row -> row.number(maxNodes));
    JobPurpose purpose = JobPurpose.of(crossing);
    return Optional.of(
        row ->
            purpose.isUpdate(row) && isCount(row.number(minNodes)) && !isCount(row.number(maxNodes))
                ? row.number(minNodes)
                : otherwise.apply(row));
  }

  private static boolean isCount(long nodes) {
    return nodes > 0 && nodes < NO_VAL;
  }
}
