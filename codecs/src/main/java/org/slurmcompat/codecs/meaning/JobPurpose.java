package org.slurmcompat.codecs.meaning;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the two uses of a job description apart: only an update names an existing job. */
record JobPurpose(SourceField jobId, SourceField jobIdText) {
  private static final long NO_VAL = 0xfffffffeL;
  private static final Pattern SRUN = Pattern.compile("\\S*srun( |$)");

  static JobPurpose of(Crossing crossing) {
    return new JobPurpose(crossing.read("job_id"), crossing.read("job_id_str"));
  }

  /** From 21.08 a job comes with the line that was typed. */
  static boolean isSrun(@Nullable String commandLine) {
    return commandLine != null && SRUN.matcher(commandLine).lookingAt();
  }

  boolean isUpdate(Row row) {
    return row.number(jobId) != NO_VAL || row.text(jobIdText) != null;
  }
}
