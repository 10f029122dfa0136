package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * Whether a job can start. From 20.11 a bit of its own says that the controller's prolog is done;
 * before, the nodes do not count as ready until then.
 */
public final class JobReadiness implements Meaning {
  private static final long NODES_READY = 0x1;
  private static final long PROLOG_DONE = 0x4;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    boolean clientKnowsBit = crossing.to().isAtLeast(Release.V20_11);
    if (clientKnowsBit == crossing.from().isAtLeast(Release.V20_11)) {
      return Optional.empty();
    }
    SourceField readiness = crossing.read(crossing.fieldName());
    return Optional.of(
        clientKnowsBit
            ? Rule.number(row -> row.number(readiness) | PROLOG_DONE)
            : Rule.number(row -> withoutPrologBit(row.number(readiness))));
  }

  private static long withoutPrologBit(long readiness) {
    return readiness & ~((readiness & PROLOG_DONE) != 0 ? PROLOG_DONE : NODES_READY);
  }
}
