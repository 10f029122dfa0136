package org.slurmcompat.codecs.meaning;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * The tasks of {@code srun -c} in a job that leaves threads idle. Up to 23.11 srun counts them by
 * the CPUs that the controller lists. Up to 20.11 that list has the idle threads too, so two tasks
 * would be bound to the same CPUs.
 */
public final class TasksOfIdleThreads {
  private TasksOfIdleThreads() {}

  /** Whether this step request, of the client's release, may have such a count. */
  public static boolean isOpen(Struct step, Release client, Release controller) {
    // 20.11's own srun counts them too, but its job is not sized for the tasks of each GPU.
    return controller.isBefore(StepTaskCount.hasTasksPerGpu(step) ? Release.V21_08 : Release.V20_11)
        && StepTaskCount.mayBeCountedBySrun(step, client)
        && StepTaskCount.limitsThreads(step);
  }

  /**
   * Counts again, unless the job has a count of its own, which srun may have inherited. It does not
   * inherit one that follows from the GPUs.
   *
   * @param usableShare that of {@link StepTaskCount#usableShare}
   */
  public static void recount(
      Struct step, Release client, Struct job, Struct allocation, double usableShare) {
    long each = StepTaskCount.cpusPerTask(step);
    long usable = StepTaskCount.fitting(step, allocation, usableShare, each);
    if (job.number("threads_per_core") == step.number("threads_per_core")
        && ((job.number("bitflags") & RequestedFlags.JOB_NTASKS_SET) == 0
            || (StepTaskCount.hasTasksPerGpu(step) && usable == job.number("num_tasks")))
        && step.number("num_tasks") == StepTaskCount.fitting(step, allocation, 1, each)
        && usable >= Math.max(1, step.number("max_nodes"))) {
      StepTres.setTotalCpus(step.set("num_tasks", usable), usable * each, client);
    }
  }
}
