package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * Up to 20.11 SuspendTime travels as its seconds plus one, and "never" as 0. Later it travels as
 * its seconds, and "never" as INFINITE: one less in both cases, counting in 32 bits.
 */
public final class SuspendTime implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    int shift = offset(crossing.to()) - offset(crossing.from());
    if (shift == 0) {
      return Optional.empty();
    }
    SourceField time = crossing.read(crossing.fieldName());
    return Optional.of(Rule.number(row -> Integer.toUnsignedLong((int) row.number(time) + shift)));
  }

  private static int offset(Release release) {
    return release.isBefore(Release.V21_08) ? 1 : 0;
  }
}
