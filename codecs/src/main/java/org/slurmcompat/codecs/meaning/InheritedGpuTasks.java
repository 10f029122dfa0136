package org.slurmcompat.codecs.meaning;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * The tasks of a step under {@code salloc --ntasks-per-gpu}. From 21.08 salloc exports the count
 * that follows from the GPUs, and the job has CPUs for that. 20.11's srun goes by salloc's {@code
 * -n} or by {@code -c}, and may ask for more.
 */
public final class InheritedGpuTasks {
  private InheritedGpuTasks() {}

  /** Whether this step request, of the client's release, has a count that was not typed for it. */
  public static boolean isOpen(Struct step, Release client) {
    return client == Release.V20_11
        && step.text("submit_line") != null
        && StepTaskCount.hasTasksPerGpu(step)
        && !StepTaskCount.isTyped(step)
        && !StepFlags.overcommits(step);
  }

  /** Gives a step on all of its job's nodes no more tasks than the job has. */
  public static void limit(Struct step, Release client, Struct job) {
    long tasks = job.number("num_tasks");
    long nodes = job.number("num_nodes");
    if (job.number("ntasks_per_tres") == step.number("ntasks_per_tres")
        && step.number("min_nodes") == nodes
        && nodes <= tasks
        && tasks < step.number("num_tasks")) {
      long each = StepTaskCount.cpusPerTask(step);
      StepTres.setTotalCpus(step.set("num_tasks", tasks), tasks * each, client);
    }
  }
}
