package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.function.BiConsumer;
import org.slurmcompat.matrix.Release;

/**
 * {@code SLURM_THREADS_PER_CORE} of a batch job. From 20.11 sbatch exports it, and without it the
 * node's srun binds tasks to threads that the job was to leave idle.
 */
final class ThreadsVariable {

  private ThreadsVariable() {}

  static BiConsumer<Row, Variables> adder(Crossing crossing) {
    if (crossing.from().isAtLeast(Release.V20_11) || crossing.to().isBefore(Release.V20_11)) {
      return (row, variables) -> {};
    }
    SourceField threads = crossing.read("threads_per_core");
    return (row, variables) -> {
      // The plain name would speak for every component of a heterogeneous job.
      if (row.number(threads) % NO_VAL16 != 0 && !JobEnvironment.isHeterogeneous(variables)) {
        variables.set("SLURM_THREADS_PER_CORE", Long.toString(row.number(threads)));
      }
    };
  }
}
