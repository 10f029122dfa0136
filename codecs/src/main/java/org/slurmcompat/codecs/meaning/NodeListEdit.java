package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/**
 * {@code Nodes+=} and {@code Nodes-=} travel as a sign before each name. Controllers read it in a
 * reservation from 23.02 and in a partition from 23.11; earlier ones take it for part of the name.
 */
public final class NodeListEdit implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    boolean isReservation = crossing.has("start_time");
    Release first = isReservation ? Release.V23_02 : Release.V23_11;
    if (crossing.from().isBefore(first) || crossing.to().isAtLeast(first)) {
      return Optional.empty();
    }
    SourceField source = crossing.read(crossing.fieldName());
    Direction direction = crossing.direction();
    return Optional.of(
        Rule.value(
            row -> {
              String nodes = row.text(source);
              if (nodes != null && (nodes.startsWith("+") || nodes.startsWith("-"))) {
                throw direction.lacking(
                    "Nodes" + nodes.charAt(0) + "=", release -> release.isAtLeast(first));
              }
              return nodes;
            }));
  }
}
