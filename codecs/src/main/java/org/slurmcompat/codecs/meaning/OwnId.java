package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * The user or group of an allocation, a step or a launch. Where a release leaves it out, or from
 * 23.02 says 99, it is the sender's.
 */
public final class OwnId implements Meaning {
  private static final long NOBODY = 99;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    String name = crossing.fieldName();
    Rule.OfNumber sender = row -> name.equals("gid") ? row.sender().gid() : row.sender().uid();
    if (!crossing.has(name)) {
      return Optional.of(sender);
    }
    if (crossing.from().isBefore(Release.V23_02) || crossing.to().isAtLeast(Release.V23_02)) {
      return Optional.empty();
    }
    SourceField id = crossing.read(name);
    return Optional.of(
        Rule.number(row -> row.number(id) == NOBODY ? sender.apply(row) : row.number(id)));
  }
}
