package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.meaning.StepFlags.EXCLUSIVE;
import static org.slurmcompat.codecs.meaning.StepFlags.INTERACTIVE;
import static org.slurmcompat.codecs.meaning.StepFlags.OVERLAP_FORCE;
import static org.slurmcompat.codecs.meaning.StepFlags.WHOLE;

import java.util.regex.Pattern;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * Whether a step may use CPUs that other steps hold. Up to 21.08 it may unless it is exclusive;
 * from 22.05 it must say so with a flag of its own. That flag also keeps the step from holding
 * anything, whereas up to 20.02 every step holds its CPUs and memory against later ones.
 */
public final class StepOverlap {
  private static final Pattern SHELL = Pattern.compile("(ba|da|z|k|t?c|fi)?sh");

  private StepOverlap() {}

  public static boolean isImplied(Release client, Release controller) {
    return client.isBefore(Release.V22_05) && controller.isAtLeast(Release.V22_05);
  }

  /**
   * Says it in a step request of the controller's release. Not for the step of an srun that made
   * the allocation: no release calls that exclusive, and yet it keeps other steps out.
   */
  public static void state(Struct step, Release client) {
    if (mayShare(step) && !isImpliedOnDemand(step, client)) {
      force(step);
    }
  }

  /** Whether the step is first asked for without the flag, and gets it only if CPUs are busy. */
  public static boolean isImpliedOnDemand(Struct step, Release client) {
    return mayShare(step)
        && (client.isBefore(Release.V20_11) || isConfined(step))
        && !makesRoomForInnerSteps(step);
  }

  /**
   * Whether the step goes without the flag only as the first in its job. In 20.11 and 21.08 a step
   * with {@code --overlap} and {@code -c} holds those CPUs against later exclusive steps.
   */
  public static boolean holdsIfFirst(Struct step, Release client) {
    return client.isAtLeast(Release.V20_11) && isImpliedOnDemand(step, client);
  }

  private static boolean isConfined(Struct step) {
    return (step.number("flags") & WHOLE) == 0
        && step.number("cpu_count") > step.number("num_tasks");
  }

  /**
   * A shell, or a step with {@code --mem-per-cpu=0}. The srun that is typed there is the node's,
   * and would wait for ever for what this step holds.
   */
  private static boolean makesRoomForInnerSteps(Struct step) {
    long memory = step.number("pn_min_memory");
    return StepHoldings.megabytes(memory) == 0
        && (memory != 0 || SHELL.matcher(String.valueOf(step.text("name"))).matches());
  }

  public static void force(Struct step) {
    step.set("flags", step.number("flags") | OVERLAP_FORCE);
  }

  private static boolean mayShare(Struct step) {
    return (step.number("flags") & (EXCLUSIVE | INTERACTIVE | OVERLAP_FORCE)) == 0;
  }
}
