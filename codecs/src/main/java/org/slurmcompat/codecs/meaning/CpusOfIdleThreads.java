package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.meaning.StepFlags.OVERCOMMIT;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A step that leaves threads idle under {@code salloc -c}. From 23.11 srun inherits that option,
 * although the job may then have too few cores. 22.05 keeps such a step waiting for ever at some
 * sites. Its own srun, and that of 23.02, ask for one CPU for each task.
 */
public final class CpusOfIdleThreads {

  private CpusOfIdleThreads() {}

  /**
   * Whether this step request, of the client's release, has idle threads and an inherited count.
   */
  public static boolean isOpen(Struct step, Release client, Release controller) {
    return leavesThreadsIdle(step, client, controller)
        && (step.number("flags") & OVERCOMMIT) == 0
        && StepTres.namesCpus(step, client)
        && !InheritedCpus.isOverridden(String.valueOf(step.text("submit_line")));
  }

  /** The share is that of {@link StepTaskCount#usableShare}. */
  public static void dropIfUnfitting(
      Struct step, Release client, Struct allocation, double usableShare) {
    if (!StepTaskCount.fits(step, allocation, usableShare)) {
      InheritedCpus.drop(step, client);
    }
  }

  /** Whether the launch of this step, as the controller got it, must not have srun's count. */
  public static boolean hasOneCpuForEachTask(Struct step, Release client, Release controller) {
    return leavesThreadsIdle(step, client, controller) && !StepTres.namesCpus(step, controller);
  }

  private static boolean leavesThreadsIdle(Struct step, Release client, Release controller) {
    return client.isAtLeast(Release.V23_11)
        && !InheritedCpus.inherits(controller)
        && step.has("threads_per_core")
        && StepTaskCount.limitsThreads(step);
  }
}
