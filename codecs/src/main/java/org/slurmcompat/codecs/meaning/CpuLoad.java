package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.matrix.Release;

/** An unknown load is NO_VAL up to 23.02. Later it is 0, and NO_VAL would print as 42949672.94. */
public final class CpuLoad implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from().isAtLeast(Release.V23_11) || crossing.to().isBefore(Release.V23_11)) {
      return Optional.empty();
    }
    SourceField load = crossing.read(crossing.fieldName());
    return Optional.of(
        Rule.number(row -> row.number(load) == Type.Scalar.U32.noVal() ? 0 : row.number(load)));
  }
}
