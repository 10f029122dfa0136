package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.slurmcompat.matrix.Release;

/**
 * A launch that uses one thread of each core. From 20.11 srun gives the count; an older node knows
 * only a flag of the binding, and without it would put two tasks on one core.
 */
public final class IdleThreads implements Meaning {
  static final long ONE_THREAD_PER_CORE = 0x2000;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    SourceField binding = crossing.read("cpu_bind_type");
    LongUnaryOperator known = crossing.lossyMapping("CpuBinding", binding);
    Rule.OfNumber typed = ImpliedBinding.of(crossing, binding);
    if (crossing.from().isBefore(Release.V20_11) || crossing.to().isAtLeast(Release.V20_11)) {
      Rule.OfNumber implied = SpareCores.binding(crossing);
      return Optional.of(
          Rule.number(row -> known.applyAsLong(typed.apply(row)) | implied.apply(row)));
    }
    SourceField threads = crossing.read("threads_per_core");
    return Optional.of(
        Rule.number(
            row ->
                known.applyAsLong(typed.apply(row))
                    | (row.number(threads) == 1 ? ONE_THREAD_PER_CORE : 0)));
  }
}
