package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import org.slurmcompat.matrix.Release;

/**
 * The fewest CPUs of a job with {@code --cpus-per-gpu}. From 24.05 the command counts those of the
 * GPUs. 19.05 takes that for the CPUs of the tasks, and rejects a job whose one task lacks them.
 */
final class CpusOfGpus {
  private CpusOfGpus() {}

  static boolean isOpen(Crossing crossing) {
    return crossing.from().isAtLeast(Release.V24_05) && crossing.to() == Release.V19_05;
  }

  /** One CPU for each task, as the cluster's own command asks. */
  static Rule.OfNumber leftOut(Crossing crossing) {
    SourceField cpus = crossing.read("min_cpus");
    Rule.OfNumber tasks = RequestedTasks.withImplied(crossing);
    SourceField perGpu = crossing.read("cpus_per_tres");
    SourceField perTask = crossing.read("cpus_per_task");
    return row ->
        row.isNull(perGpu) || row.number(perTask) != NO_VAL16 || row.number(cpus) == NO_VAL
            ? row.number(cpus)
            : Math.min(row.number(cpus), tasks.apply(row));
  }
}
