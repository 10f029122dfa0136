package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A step under {@code salloc -c} whose tasks do not fit with that count, because they are too many
 * for its nodes or leave threads idle. Up to 21.08 and from 23.11 srun inherits the option, and the
 * step is rejected or waits for ever. The own srun of 22.05 and 23.02 asks for one CPU for each
 * task.
 */
public final class UnfittingCpus {

  private UnfittingCpus() {}

  /** Whether this step request, of the client's release, has an inherited count that matters. */
  public static boolean isOpen(Struct step, Release client, Release controller) {
    return onlyClientInherits(client, controller)
        && !StepFlags.overcommits(step)
        && (listsCount(client)
            ? StepTres.namesCpus(step, client)
                && (StepTaskCount.listedCpus(step, client) > 1 || StepTaskCount.limitsThreads(step))
            : hasShare(step) && TypedLine.usesAllThreads(step))
        && !InheritedCpus.isOverridden(step);
  }

  /** The share is that of {@link StepTaskCount#usableShare}. */
  public static void drop(Struct step, Release client, Struct allocation, double usableShare) {
    if (StepTaskCount.fits(step, allocation, usableShare)) {
      return;
    }
    if (listsCount(client)) {
      InheritedCpus.drop(step, client);
    } else {
      step.set("cpu_count", step.number("num_tasks"));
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
        && (listsCount(client)
            ? StepTres.namesCpus(asked, client) || StepTaskCount.limitsThreads(step)
            : hasShare(asked) && step.number("cpu_count") == step.number("num_tasks"));
  }

  /** An older request has only a total, and only its {@link TypedLine} shows what was inherited. */
  private static boolean listsCount(Release client) {
    return client.isAtLeast(Release.V21_08);
  }

  private static boolean hasShare(Struct step) {
    return ExactCpus.shareOfEachTask(step) != NO_VAL16;
  }

  private static boolean onlyClientInherits(Release client, Release controller) {
    return InheritedCpus.inherits(client) && !InheritedCpus.inherits(controller);
  }
}
