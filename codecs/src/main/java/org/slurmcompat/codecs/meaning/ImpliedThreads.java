package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import org.slurmcompat.matrix.Release;

/**
 * {@code --threads-per-core} beside a {@code --cpu-bind} that names its CPUs. The former implies a
 * binding to threads, which later releases add only if none was typed, and 20.11 always.
 */
final class ImpliedThreads {
  static final long TO_THREADS = 0x2;
  static final long RANK_MAP_OR_MASK = 0xfc0;

  private ImpliedThreads() {}

  /** The launch's binding, without what the node's own srun would not have added. */
  static Rule.OfNumber typedBinding(Crossing crossing, SourceField binding) {
    if (crossing.from() != Release.V20_11 || crossing.to().isBefore(Release.V21_08)) {
      return row -> row.number(binding);
    }
    SourceField threads = crossing.read("threads_per_core");
    return row -> {
      long sent = row.number(binding);
      boolean isImplied = (sent & RANK_MAP_OR_MASK) != 0 && row.number(threads) % NO_VAL16 != 0;
      return isImplied ? sent & ~TO_THREADS : sent;
    };
  }
}
