package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.meaning.BindingFlags.MAP_OR_MASK;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * The map or the masks of {@code --cpu-bind}. From 22.05 srun leaves any other typed word in their
 * place, which an older node that binds no tasks would export as {@code SLURM_CPU_BIND_LIST}.
 */
public final class BindingList implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from().isBefore(Release.V22_05) || crossing.to().isAtLeast(Release.V22_05)) {
      return Optional.empty();
    }
    SourceField list = crossing.read("cpu_bind");
    SourceField binding = crossing.read("cpu_bind_type");
    return Optional.of(
        Rule.value(row -> (row.number(binding) & MAP_OR_MASK) == 0 ? null : row.text(list)));
  }
}
