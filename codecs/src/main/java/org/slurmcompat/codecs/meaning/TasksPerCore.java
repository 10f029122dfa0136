package org.slurmcompat.codecs.meaning;

import java.util.function.Predicate;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * {@code --ntasks-per-core} for a step. Only from 23.02 does the request have it. Without it, a
 * step that {@code -c} confines holds its tasks' threads and not their cores.
 */
final class TasksPerCore {
  private static final long NO_VAL16 = 0xfffe;

  private TasksPerCore() {}

  /** Repeats in a step request what the same, older srun asked for its job. */
  static void repeat(Struct step, Struct job, Release controller) {
    if (controller.isAtLeast(Release.V23_02) && isSet(job.number("ntasks_per_core"))) {
      step.set("ntasks_per_core", job.number("ntasks_per_core"));
    }
  }

  /** Tells the step requests of a newer srun that have the limit. */
  static Predicate<Row> isAskedFor(Crossing crossing) {
    if (crossing.from().isBefore(Release.V23_02)) {
      return row -> false;
    }
    SourceField limit = crossing.read("ntasks_per_core");
    return row -> isSet(row.number(limit));
  }

  private static boolean isSet(long limit) {
    return limit > 0 && limit < NO_VAL16;
  }
}
