package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.meaning.StepFlags.OVERLAP_FORCE;

import java.util.Optional;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * The memory of a step with {@code --overlap}, which from 22.05 it shares with other steps. Up to
 * 20.02 every step asks for its job's memory unless told otherwise, and only one that asks for none
 * does not wait. It is then held to its job's limit.
 */
public final class OverlappingMemory implements Meaning {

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

  /** Whether the step request has lost its memory on the way to the controller. */
  public static boolean isLeftOut(Struct asked, Struct step) {
    return asked.number("pn_min_memory") != step.number("pn_min_memory");
  }

  /**
   * Puts back a wish for more than the job has, so that the controller rejects it.
   *
   * @param asked the step request in the client's release
   * @param step the same in the controller's
   */
  public static void keepExcess(Struct asked, Struct step, Struct job, Struct allocation) {
    long wanted = asked.number("pn_min_memory");
    if (ExcessMemory.exceeds(wanted, step, job, allocation)) {
      step.set("pn_min_memory", wanted);
    }
  }
}
