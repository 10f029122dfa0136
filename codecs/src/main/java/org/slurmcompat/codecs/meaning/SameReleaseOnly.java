package org.slurmcompat.codecs.meaning;

import java.util.Optional;

/** Optional text that only the sender's own release can read; any other gets null. */
public final class SameReleaseOnly implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    return crossing.from() == crossing.to()
        ? Optional.empty()
        : Optional.of(new Rule.Constant(null));
  }
}
