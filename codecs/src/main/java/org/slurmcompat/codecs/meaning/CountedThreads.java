package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;
import static org.slurmcompat.codecs.meaning.StepFlags.WHOLE;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * {@code --threads-per-core} for a step of 20.11 inside a job. That srun counts its tasks as if all
 * threads were used, so a newer controller may find too few CPUs for them. It is told the limit
 * only for a step that fits with it, and is exact or has {@code -c}. The launch of any other still
 * binds to one thread.
 */
public final class CountedThreads {

  private CountedThreads() {}

  /** Takes the limit out of a step request, and tells whether it had one. */
  static boolean withhold(Struct step, Release client) {
    if (client != Release.V20_11 || step.number("threads_per_core") == NO_VAL16) {
      return false;
    }
    step.set("threads_per_core", NO_VAL16);
    return true;
  }

  /**
   * Whether the step would lack cores without the limit.
   *
   * @param asked the step request in the client's release
   * @param step the same in the controller's
   */
  public static boolean isMissed(Struct asked, Struct step, Release client, Release controller) {
    return client == Release.V20_11
        && StepOverlap.isImplied(client, controller)
        && StepTaskCount.limitsThreads(asked)
        && !StepTaskCount.limitsThreads(step)
        && ((step.number("flags") & WHOLE) == 0 || ExactCpus.shareOfEachTask(step) != NO_VAL16);
  }

  /** The share is that of {@link StepTaskCount#usableShare}. */
  public static void restoreIfFitting(
      Struct asked, Struct step, Release controller, Struct allocation, double usableShare) {
    if (StepTaskCount.fits(step, allocation, usableShare)) {
      step.set("threads_per_core", asked.number("threads_per_core"));
      ExactCpus.confineByTotal(step, controller);
    }
  }
}
