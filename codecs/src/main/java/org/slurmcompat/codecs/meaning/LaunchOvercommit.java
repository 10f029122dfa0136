package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.slurmcompat.matrix.Release;

/**
 * Tasks that cannot each be bound to CPUs of their own. Up to 21.08 a node lets them share the
 * step's CPUs; since then it fails the launch, unless srun says that it overcommits.
 */
public final class LaunchOvercommit implements Meaning {
  private static final long OVERCOMMIT = 0x80;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    SourceField flags = crossing.read("flags");
    LongUnaryOperator known = crossing.lossyMapping("LaunchFlags", flags);
    boolean isImplied =
        crossing.from().isBefore(Release.V22_05) && crossing.to().isAtLeast(Release.V22_05);
    long implied = isImplied ? OVERCOMMIT : 0;
    return Optional.of(Rule.number(row -> known.applyAsLong(row.number(flags)) | implied));
  }
}
