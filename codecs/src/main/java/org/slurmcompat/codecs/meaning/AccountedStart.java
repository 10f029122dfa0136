package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.matrix.Release;

/** When a job started. One that ended without running has NO_VAL from 22.05, and before its end. */
public final class AccountedStart implements Meaning {
  private static final long NEVER = Type.Scalar.U32.noVal();

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from().isBefore(Release.V22_05) || crossing.to().isAtLeast(Release.V22_05)) {
      return Optional.empty();
    }
    SourceField start = crossing.read("start");
    SourceField end = crossing.read("end");
    return Optional.of(Rule.number(row -> row.number(row.number(start) == NEVER ? end : start)));
  }
}
