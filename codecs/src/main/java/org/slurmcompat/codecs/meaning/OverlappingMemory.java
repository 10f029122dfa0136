package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * The memory of a step with {@code --overlap}, which from 22.05 it shares with other steps. Up to
 * 20.02 every step asks for its job's memory unless told otherwise, and only one that asks for none
 * does not wait. It is then held to its job's limit.
 */
public final class OverlappingMemory implements Meaning {
  private static final long OVERLAP_FORCE = 0x40;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from().isBefore(Release.V22_05) || crossing.to().isAtLeast(Release.V20_11)) {
      return Optional.empty();
    }
    SourceField memory = crossing.read("pn_min_memory");
    SourceField flags = crossing.read("flags");
    return Optional.of(
        Rule.number(row -> (row.number(flags) & OVERLAP_FORCE) == 0 ? row.number(memory) : 0));
  }
}
