package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.meaning.BindingFlags.ONE_THREAD_PER_CORE;
import static org.slurmcompat.codecs.meaning.BindingFlags.TO_THREADS;

import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.slurmcompat.matrix.Release;

/**
 * A launch that uses one thread of each core. From 20.11 srun gives the count; an older node knows
 * only a flag of the binding, and without it would put two tasks on one core.
 */
public final class IdleThreads implements Meaning {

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
    SourceField environment = crossing.read("environment");
    boolean showsOwnJob = crossing.from().isAtLeast(Release.V23_02);
    return Optional.of(
        Rule.number(
            row -> {
              if (row.number(threads) != 1) {
                return known.applyAsLong(typed.apply(row));
              }
              Variables variables = new Variables(row.value(environment));
              long bound = InheritedHint.binding(typed.apply(row), variables);
              // The node's own srun flags any other binding only if it makes the allocation.
              boolean needsFlag =
                  (bound & TO_THREADS) != 0
                      || !showsOwnJob
                      || AllocatedResources.isWithheld(variables);
              return known.applyAsLong(bound) | (needsFlag ? ONE_THREAD_PER_CORE : 0);
            }));
  }
}
