package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.meaning.StepFlags.OVERCOMMIT;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A step under {@code salloc -c} whose tasks do not fit with that count, because they are too many
 * or leave threads idle. From 23.11 srun inherits the option, and the step is rejected or waits for
 * ever. The own srun of 22.05 and 23.02 asks for one CPU for each task.
 */
public final class UnfittingCpus {

  private UnfittingCpus() {}

  /** Whether this step request, of the client's release, has an inherited count that matters. */
  public static boolean isOpen(Struct step, Release client, Release controller) {
    return onlyClientInherits(client, controller)
        && (step.number("flags") & OVERCOMMIT) == 0
        && StepTres.namesCpus(step, client)
        && (StepTaskCount.listedCpus(step, client) > 1 || StepTaskCount.limitsThreads(step))
        && !InheritedCpus.isOverridden(step);
  }

  /** The share is that of {@link StepTaskCount#usableShare}. */
  public static void drop(Struct step, Release client, Struct allocation, double usableShare) {
    if (!StepTaskCount.fits(step, allocation, usableShare)) {
      InheritedCpus.drop(step, client);
    }
  }

  /**
   * Whether the launch of this step must not have srun's count.
   *
   * @param asked the step request in the client's release
   * @param step the same as the controller got it
   */
  public static boolean hasOneCpuForEachTask(
      Struct asked, Struct step, Release client, Release controller) {
    return onlyClientInherits(client, controller)
        && !StepTres.namesCpus(step, controller)
        && (StepTres.namesCpus(asked, client) || StepTaskCount.limitsThreads(step));
  }

  private static boolean onlyClientInherits(Release client, Release controller) {
    return client.isAtLeast(Release.V23_11) && !InheritedCpus.inherits(controller);
  }
}
