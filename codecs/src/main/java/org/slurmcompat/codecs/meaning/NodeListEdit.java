package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * {@code Nodes+=} and {@code Nodes-=} travel as a sign before each name. Controllers read it in a
 * reservation from 23.02 and in a partition from 23.11; earlier ones take it for part of the name.
 */
public final class NodeListEdit implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    boolean isReservation = crossing.has("start_time");
    return LaterSyntax.since(
        isReservation ? Release.V23_02 : Release.V23_11,
        crossing,
        nodes ->
            nodes.startsWith("+") || nodes.startsWith("-")
                ? "Nodes" + nodes.charAt(0) + "="
                : null);
  }
}
