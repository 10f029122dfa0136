package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.codecs.value.Encoder;
import org.slurmcompat.matrix.Release;

/**
 * The command that listings show for an allocation. From 23.02 salloc and srun send all of its
 * words, of which the controller shows the first; up to 22.05 it shows all that it gets.
 */
public final class AllocatedCommand implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from().isBefore(Release.V23_02) || crossing.to().isAtLeast(Release.V23_02)) {
      return Optional.empty();
    }
    SourceField words = crossing.read("argv");
    // Only a batch job has one, in each of its components.
    SourceField environment = crossing.read("environment");
    return Optional.of(
        Rule.value(
            row ->
                Encoder.items(row.value(environment)).isEmpty()
                    ? Encoder.items(row.value(words)).stream().limit(1).toList()
                    : row.value(words)));
  }
}
