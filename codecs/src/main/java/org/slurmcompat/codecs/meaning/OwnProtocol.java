package org.slurmcompat.codecs.meaning;

import java.util.Optional;

/**
 * The protocol version in which a client is to address the nodes of a job or step. A client can
 * write only versions near its own, so it is told its own.
 */
public final class OwnProtocol implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from() == crossing.to()) {
      return Optional.empty();
    }
    long protocol = crossing.to().protocol();
    return Optional.of(Rule.number(row -> protocol));
  }
}
