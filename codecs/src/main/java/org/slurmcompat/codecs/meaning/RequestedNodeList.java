package org.slurmcompat.codecs.meaning;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A job's {@code --nodelist}. An older controller takes neither the repeats of an {@link
 * ArbitraryLayout} nor a {@link NodeChoice}.
 */
public final class RequestedNodeList implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (RestoredRepeats.isExpected(crossing)) {
      return Optional.of(Rule.value(RestoredRepeats.list(crossing)));
    }
    if (!ArbitraryLayout.onlyClientListsTasks(crossing)) {
      return new NodeChoice().rule(crossing);
    }
    SourceField distribution = crossing.read("task_dist");
    SourceField nodes = crossing.read("req_nodes");
    Rule.OfValue ordinary =
        NodeChoice.isOpen(crossing) ? NodeChoice.chosen(crossing) : row -> row.text(nodes);
    return Optional.of(
        Rule.value(
            row ->
                ArbitraryLayout.isArbitrary(row.number(distribution))
                    ? eachOnce(row.text(nodes))
                    : ordinary.apply(row)));
  }

  private static @Nullable String eachOnce(@Nullable String list) {
    List<String> names = Nodes.in(list);
    List<String> distinct = names.stream().distinct().toList();
    return distinct.size() == names.size() ? list : String.join(",", distinct);
  }
}
