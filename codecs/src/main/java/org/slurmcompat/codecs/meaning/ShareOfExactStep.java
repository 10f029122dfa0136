package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;
import static org.slurmcompat.codecs.meaning.StepFlags.OVERCOMMIT;
import static org.slurmcompat.codecs.meaning.StepFlags.WHOLE;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * {@code srun --exclusive} or {@code --exact} under {@code salloc -c}. 22.05 and 23.02 do not
 * {@linkplain InheritedCpus inherit} that option, and so confine each task to one CPU. Any other
 * cluster's own srun gives each task its share.
 */
public final class ShareOfExactStep {
  private ShareOfExactStep() {}

  /** Whether this step request, of the client's release, may lack its job's {@code -c}. */
  public static boolean isOpen(Struct step, Release client, Release controller) {
    return !InheritedCpus.inherits(client)
        && InheritedCpus.inherits(controller)
        && (step.number("flags") & (WHOLE | OVERCOMMIT)) == 0
        && InheritedCpus.hasOneCpuForEachTask(step, client);
  }

  /**
   * Writes it into that request, if the cluster's own srun would start the same tasks with it.
   *
   * @param usableShare that of {@link StepTaskCount#usableShare}
   */
  public static void settle(
      Struct step,
      Release client,
      Release controller,
      Struct job,
      Struct allocation,
      double usableShare) {
    long share = job.number("cpus_per_task");
    // A job also has a share that follows from its GPUs, which srun does not inherit as -c.
    if (share <= 1 || (job.number("bitflags") & RequestedFlags.JOB_CPUS_SET) == 0) {
      return;
    }
    long tasks = step.number("num_tasks");
    long fitting = StepTaskCount.fitting(step, allocation, usableShare, share);
    // Up to 20.11 a controller lets the threads that are to stay idle count as the step's CPUs.
    long most =
        controller.isBefore(Release.V21_08)
            ? StepTaskCount.fitting(step, allocation, 1, share)
            : fitting;
    // Without a count, that srun starts as many tasks as fit.
    boolean isCounted =
        StepTaskCount.isTyped(step)
            || (job.number("bitflags") & RequestedFlags.JOB_NTASKS_SET) != 0;
    if (isCounted ? tasks <= most : tasks == fitting) {
      InheritedCpus.askForShare(step, share, client);
    }
  }

  /**
   * The count that the launch must have in place of srun's, or 0.
   *
   * @param asked the step request in the client's release
   * @param step the same as the controller got it
   */
  public static long toRemember(Struct asked, Struct step, Release client, Release controller) {
    return asked.has("cpu_count") && isOpen(asked, client, controller)
        ? ExactCpus.shareOfEachTask(step) % NO_VAL16
        : 0;
  }
}
