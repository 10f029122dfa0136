package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/** The level of {@code --slurmd-debug}. Up to 22.05 it is counted from "error", not "quiet". */
public final class StepLogLevel implements Meaning {
  private static final long ERROR = 2;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    boolean absolute = crossing.to().isAtLeast(Release.V23_02);
    if (absolute == crossing.from().isAtLeast(Release.V23_02)) {
      return Optional.empty();
    }
    SourceField level = crossing.read(crossing.fieldName());
    return Optional.of(
        Rule.number(row -> Math.max(0, row.number(level) + (absolute ? ERROR : -ERROR))));
  }
}
