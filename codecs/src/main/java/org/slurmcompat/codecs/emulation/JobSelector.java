package org.slurmcompat.codecs.emulation;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;

/**
 * Jobs as a user names them: {@code 12}, {@code 12_3}, {@code 12_[3-5]} or {@code 12+1}.
 *
 * @param tasks null for the whole job
 * @param component NO_VAL for the whole job
 */
record JobSelector(long jobId, @Nullable BitSet tasks, long component) {
  private static final Pattern FORM =
      Pattern.compile("(\\d{1,10})(?:_\\*|_(\\d+)|_\\[([^\\]]*)]|\\+(\\d{1,9}))?");

  static JobSelector of(long jobId, long taskId, long component) {
    BitSet tasks = taskId == NO_VAL ? null : tasksOf(Long.toString(taskId));
    return new JobSelector(jobId, tasks, component);
  }

  static JobSelector parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches() || Long.parseLong(parts.group(1)) >= NO_VAL) {
      throw new Refusal("this cluster's Slurm knows jobs only as 12, 12_3, 12_[3-5] or 12+1");
    }
    String ranges = parts.group(2) != null ? parts.group(2) : parts.group(3);
    return new JobSelector(
        Long.parseLong(parts.group(1)),
        ranges == null ? null : tasksOf(ranges),
        parts.group(4) == null ? NO_VAL : Long.parseLong(parts.group(4)));
  }

  private static BitSet tasksOf(String ranges) {
    return ArrayTasks.ofRanges(ranges)
        .orElseThrow(() -> new Refusal("array tasks are numbers up to 4000000, as in 1,3-9:2"));
  }

  boolean selects(ListedJob job) {
    if (tasks != null) {
      return job.arrayId() == jobId && job.tasks().intersects(tasks);
    }
    if (component != NO_VAL) {
      return job.id() == jobId + component && (component == 0 || job.hetJobId() != 0);
    }
    return job.id() == jobId || job.arrayId() == jobId || job.hetJobId() == jobId;
  }
}
