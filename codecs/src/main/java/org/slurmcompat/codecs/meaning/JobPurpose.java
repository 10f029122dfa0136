package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the two uses of a job description apart: only an update names an existing job. */
record JobPurpose(SourceField jobId, SourceField jobIdText) {
  private static final Pattern SRUN = Pattern.compile("\\S*srun( |$)");

  static JobPurpose of(Crossing crossing) {
    return new JobPurpose(crossing.read("job_id"), crossing.read("job_id_str"));
  }

  /** From 21.08 a job comes with the line that was typed. */
  static boolean isSrun(@Nullable String commandLine) {
    return commandLine != null && SRUN.matcher(commandLine).lookingAt();
  }

  /** Only the first component of a heterogeneous job has the script, and each has variables. */
  static Predicate<Row> isBatch(Crossing crossing) {
    SourceField script = crossing.read("script");
    SourceField environment = crossing.read("environment");
    return row ->
        !row.isNull(script)
            || new Variables(row.value(environment)).get("SLURM_SUBMIT_DIR") != null;
  }

  /** Up to 22.05 srun names its command, and salloc does not. */
  static Predicate<Row> isOldSalloc(Crossing crossing) {
    Predicate<Row> isBatch = isBatch(crossing);
    SourceField command = crossing.read("argv");
    JobPurpose purpose = of(crossing);
    return row ->
        !isBatch.test(row)
            && !(row.value(command) instanceof List<?> words && !words.isEmpty())
            && !purpose.isUpdate(row);
  }

  boolean isUpdate(Row row) {
    return row.number(jobId) != NO_VAL || row.text(jobIdText) != null;
  }
}
