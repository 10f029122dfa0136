package org.slurmcompat.codecs.meaning;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * Whether a step may use CPUs that other steps hold. Up to 21.08 it may unless it is exclusive;
 * from 22.05 it must say so with a flag of its own.
 */
public final class StepOverlap {
  private static final long EXCLUSIVE = 0x1;
  private static final long INTERACTIVE = 0x10;
  private static final long OVERLAP_FORCE = 0x40;

  private StepOverlap() {}

  public static boolean isImplied(Release client, Release controller) {
    return client.isBefore(Release.V22_05) && controller.isAtLeast(Release.V22_05);
  }

  /**
   * Says it in a step request of the controller's release. Not for the step of an srun that made
   * the allocation: no release calls that exclusive, and yet it keeps other steps out.
   */
  public static void state(Struct step) {
    long flags = step.number("flags");
    if ((flags & (EXCLUSIVE | INTERACTIVE)) == 0) {
      step.set("flags", flags | OVERLAP_FORCE);
    }
  }
}
