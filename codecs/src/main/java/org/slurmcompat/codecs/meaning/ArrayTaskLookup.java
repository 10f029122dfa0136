package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * The job of {@code srun --jobid=11_3}. From 26.05 srun has the controller find it when it looks up
 * the allocation, and puts the array index in the place of a step.
 */
public final class ArrayTaskLookup {

  private ArrayTaskLookup() {}

  /** Whether the controller would overlook the index, and answer for another task. */
  public static boolean isOpen(Struct lookup, Release client, Release controller) {
    return client.isAtLeast(Release.V26_05)
        && controller.isBefore(Release.V26_05)
        && lookup.number("step_id") != NO_VAL;
  }

  /** Names the task by its own number. One that has none has not started, and is refused. */
  public static void settle(Struct lookup, Struct listing) {
    long array = lookup.number("job_id");
    long index = lookup.number("step_id");
    Struct task =
        listing.structs("jobs").stream()
            .filter(
                job -> job.number("array_job_id") == array && job.number("array_task_id") == index)
            .findFirst()
            .orElseThrow(() -> new Refusal("job %s_%s is not running".formatted(array, index)));
    lookup.set("job_id", task.number("job_id")).set("step_id", NO_VAL);
  }
}
