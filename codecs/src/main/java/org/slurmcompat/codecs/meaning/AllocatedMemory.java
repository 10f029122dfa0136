package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * The variable that tells a job's memory. From 23.02 srun sets it; an older one is made to, through
 * the variables that a controller may add to an allocation.
 */
public final class AllocatedMemory implements Meaning {
  private static final long PER_CPU = Long.MIN_VALUE;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from().isBefore(Release.V23_02) || crossing.to().isAtLeast(Release.V23_02)) {
      return Optional.empty();
    }
    SourceField environment = crossing.read("environment");
    SourceField memory = crossing.read("pn_min_memory");
    return Optional.of(
        Rule.value(
            row -> {
              Variables variables = new Variables(row.value(environment));
              long megabytes = row.number(memory);
              if (megabytes != 0) {
                variables.setIfAbsent(
                    (megabytes & PER_CPU) == 0 ? "SLURM_MEM_PER_NODE" : "SLURM_MEM_PER_CPU",
                    Long.toString(megabytes & ~PER_CPU));
              }
              return variables.entries();
            }));
  }
}
