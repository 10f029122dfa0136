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
    return Optional.of(Rule.number(row -> recounted(row.number(level), absolute)));
  }

  /** srun also exports the level, unless it is 0, and an srun in the step reads it. */
  static void adapt(Variables variables, long level, Release from, Release to) {
    boolean absolute = to.isAtLeast(Release.V23_02);
    if (absolute != from.isAtLeast(Release.V23_02)) {
      long recounted = recounted(level, absolute);
      variables.set("SLURMD_DEBUG", recounted == 0 ? null : Long.toString(recounted));
    }
  }

  private static long recounted(long level, boolean absolute) {
    return Math.max(0, level + (absolute ? ERROR : -ERROR));
  }
}
