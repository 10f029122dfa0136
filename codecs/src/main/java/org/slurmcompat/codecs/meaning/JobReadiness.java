package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * Whether a job's nodes are ready. Clients from 20.11 on also wait for a bit that says the prolog
 * is done; an older controller reports a running prolog by another type of reply, and never sets
 * it.
 */
public final class JobReadiness implements Meaning {
  private static final long PROLOG_DONE = 0x4;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    boolean clientWaitsForProlog = crossing.to().isAtLeast(Release.V20_11);
    if (clientWaitsForProlog == crossing.from().isAtLeast(Release.V20_11)) {
      return Optional.empty();
    }
    SourceField readiness = crossing.read(crossing.fieldName());
    return Optional.of(
        clientWaitsForProlog
            ? Rule.number(row -> row.number(readiness) | PROLOG_DONE)
            : Rule.number(row -> row.number(readiness) & ~PROLOG_DONE));
  }
}
