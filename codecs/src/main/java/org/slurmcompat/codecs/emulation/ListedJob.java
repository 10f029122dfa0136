package org.slurmcompat.codecs.emulation;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.BitSet;
import org.slurmcompat.codecs.value.Struct;

/** One record of a job listing: a job, a component, an array task, or an array's waiting tasks. */
record ListedJob(Struct fields) {

  /** Base states have the same numbers in all releases, and those from this one on are final. */
  private static final long COMPLETE = 3;

  private static final long PENDING = 0;
  private static final long BASE_STATE = 0xff;

  long id() {
    return fields.number("job_id");
  }

  long arrayId() {
    return fields.number("array_job_id");
  }

  long taskId() {
    return fields.number("array_task_id");
  }

  long hetJobId() {
    return fields.number("het_job_id");
  }

  long hetOffset() {
    return fields.number("het_job_offset");
  }

  long state() {
    return fields.number("job_state");
  }

  long baseState() {
    return state() & BASE_STATE;
  }

  boolean isPending() {
    return baseState() == PENDING;
  }

  boolean hasEnded() {
    return baseState() >= COMPLETE;
  }

  /** Whether this record stands for the tasks of an array that have none of their own yet. */
  boolean isRestOfArray() {
    return arrayId() != 0 && taskId() == NO_VAL;
  }

  /** The array tasks that this record stands for. */
  BitSet tasks() {
    BitSet tasks = ArrayTasks.ofMask(fields.text("array_task_str"));
    if (taskId() != NO_VAL) {
      tasks.set((int) taskId());
    }
    return tasks;
  }
}
