package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.layout.Unset.isLimit;
import static org.slurmcompat.codecs.meaning.StepFlags.OVERCOMMIT;

import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * The tasks of {@code srun --ntasks-per-node} in a job of its own. Up to 22.05 srun starts as many
 * as it asked the job for. A newer one counts them again on the nodes that the job got, and an
 * older controller does not deal those out evenly.
 */
public final class RecountedTasks {
  private RecountedTasks() {}

  public static boolean isOpen(Release client, Release controller) {
    return client.isAtLeast(Release.V23_02) && controller.isBefore(Release.V23_02);
  }

  /** Tells the requests for an allocation whose step may have another count. */
  public static boolean mayFollow(Struct job) {
    return JobPurpose.isSrun(job.text("submit_line"))
        && isLimit(job.number("ntasks_per_node"))
        && job.number("num_tasks") != NO_VAL;
  }

  /** Writes the job's count into a step request of the client's release. */
  public static void undo(Struct step, Struct job, Release client) {
    long asked = job.number("num_tasks");
    long recounted = step.number("num_tasks");
    // No srun asks for a step with more nodes than tasks.
    if (asked >= recounted || asked < step.number("max_nodes")) {
      return;
    }
    step.set("num_tasks", asked);
    // The CPUs of --cpus-per-gpu go with the tasks only if the GPUs do.
    boolean cpusFollowTasks =
        (step.number("flags") & OVERCOMMIT) == 0
            && (step.text("cpus_per_tres") == null || step.text("tres_per_task") != null);
    if (cpusFollowTasks && step.number("cpu_count") % recounted == 0) {
      StepTres.setTotalCpus(step, step.number("cpu_count") / recounted * asked, client);
    }
  }
}
