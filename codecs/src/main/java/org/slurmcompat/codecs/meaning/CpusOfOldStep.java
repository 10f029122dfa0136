package org.slurmcompat.codecs.meaning;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A step with {@code -c} inside another command's job, from an srun up to 20.02. Its request does
 * not tell whether threads are to stay idle, so that each CPU needs a core, and it therefore gets
 * whole nodes. Where its {@link TypedLine} and its job rule that out, it is confined like the
 * cluster's own.
 */
public final class CpusOfOldStep {
  private CpusOfOldStep() {}

  /** Whether the line of this step request, of the client's release, allows it. */
  public static boolean isOpen(Struct asked, Release client) {
    return client.isBefore(Release.V20_11) && TypedLine.usesAllThreads(asked);
  }

  /** For the same request in the controller's release. A job's hint shows as a limit of threads. */
  public static void confine(Struct step, Release controller, Struct job) {
    if (!StepTaskCount.limitsThreads(job)) {
      ExactCpus.confineByTotal(step, controller);
    }
  }
}
