package org.slurmcompat.codecs.emulation;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.value.Struct;

/**
 * A job to signal.
 *
 * @param chosenTasks those of the rest of an array that were named; null for the whole record
 */
record KillTarget(ListedJob job, @Nullable BitSet chosenTasks) {
  static KillTarget of(ListedJob job, JobSelector selector) {
    BitSet named = selector.tasks();
    if (named == null || !job.isRestOfArray()) {
      return new KillTarget(job, null);
    }
    BitSet tasks = job.tasks();
    tasks.and(named);
    return new KillTarget(job, tasks);
  }

  /** This and another choice from the same record. */
  KillTarget plus(KillTarget other) {
    if (chosenTasks == null || other.chosenTasks == null) {
      return new KillTarget(job, null);
    }
    BitSet both = (BitSet) chosenTasks.clone();
    both.or(other.chosenTasks);
    return new KillTarget(job, both);
  }

  BitSet tasks() {
    return chosenTasks != null ? chosenTasks : job.tasks();
  }

  /** How scancel is to name it. */
  Struct id() {
    boolean isLaterComponent = job.hetJobId() != 0 && job.hetOffset() != 0;
    long id = job.arrayId() != 0 ? job.arrayId() : isLaterComponent ? job.hetJobId() : job.id();
    BitSet tasks = job.isRestOfArray() ? chosenTasks : job.tasks();
    return id(new JobSelector(id, tasks, isLaterComponent ? job.hetOffset() : NO_VAL))
        .set("real_job_id", job.id());
  }

  /** How scancel is to name a job that was not found. */
  static Struct id(JobSelector selector) {
    BitSet tasks = Objects.requireNonNullElseGet(selector.tasks(), BitSet::new);
    boolean isOneTask = tasks.cardinality() == 1;
    return new Struct()
        .set("job_id", selector.jobId())
        .set("step_id", NO_VAL)
        .set("array_task_id", isOneTask ? tasks.nextSetBit(0) : NO_VAL)
        .set("array_tasks", isOneTask ? null : ArrayTasks.toBitmap(tasks))
        .set("het_job_offset", selector.component())
        .set("real_job_id", NO_VAL);
  }
}
