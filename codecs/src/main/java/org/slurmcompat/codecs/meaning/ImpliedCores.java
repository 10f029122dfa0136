package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import org.slurmcompat.matrix.Release;

/**
 * {@code --ntasks-per-core=2} beside a {@code --cpu-bind} that names its CPUs. Up to 22.05 the
 * former implies a binding to cores, and since then to threads.
 */
final class ImpliedCores {
  private static final long TO_CORES = 0x4;

  private ImpliedCores() {}

  /** The launch's binding, with what the node's own srun would have implied. */
  static Rule.OfNumber binding(Crossing crossing, Rule.OfNumber binding) {
    if (crossing.from().isAtLeast(Release.V23_02) || crossing.to().isBefore(Release.V23_02)) {
      return binding;
    }
    SourceField tasksPerCore = crossing.read("ntasks_per_core");
    return row -> {
      long sent = binding.apply(row);
      long tasks = row.number(tasksPerCore);
      boolean isImplied =
          (sent & ImpliedThreads.RANK_MAP_OR_MASK) != 0
              && (sent & TO_CORES) != 0
              && tasks > 1
              && tasks < NO_VAL16;
      return isImplied ? (sent & ~TO_CORES) | ImpliedThreads.TO_THREADS : sent;
    };
  }
}
