package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.meaning.BindingFlags.TO_CORES;
import static org.slurmcompat.codecs.meaning.BindingFlags.TO_THREADS;
import static org.slurmcompat.codecs.meaning.BindingFlags.VERBOSE;

/**
 * srun under {@code salloc --hint=compute_bound} or {@code memory_bound}. Up to 20.02 it goes by
 * the hint and binds to cores. A newer one may go by the limit of threads that salloc exports too.
 */
final class InheritedHint {
  private InheritedHint() {}

  /** The binding for a node up to 20.02. Only salloc and the user set the hint's variable. */
  static long binding(long sent, Variables variables) {
    boolean isImplied =
        (sent & ~VERBOSE) == TO_THREADS
            && String.valueOf(variables.get("SLURM_HINT")).endsWith("_bound");
    return isImplied ? (sent & VERBOSE) | TO_CORES : sent;
  }
}
