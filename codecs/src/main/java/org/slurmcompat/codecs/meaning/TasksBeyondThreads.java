package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;
import static org.slurmcompat.codecs.layout.Unset.isLimit;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.Release;

/**
 * A batch job whose {@code --ntasks-per-core} exceeds its {@code --threads-per-core}. From 23.02
 * sbatch rejects that, and so does each srun that inherits both. An older client's job loses the
 * limit that it cannot reach, or it would wait in the queue only to have every step fail.
 */
public final class TasksBeyondThreads implements Meaning {
  private static final String TASKS = "SLURM_NTASKS_PER_CORE";
  private static final String THREADS = "SLURM_THREADS_PER_CORE";
  private static final Pattern COUNT = Pattern.compile("\\d{1,10}");

  /** From 24.05 the controller exports the limit of the job's request. */
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (!onlyClusterRejects(crossing.from(), crossing.to())) {
      return Optional.empty();
    }
    SourceField tasks = crossing.read("ntasks_per_core");
    SourceField threads = crossing.read("threads_per_core");
    Predicate<Row> isBatch = JobPurpose.isBatch(crossing);
    return Optional.of(
        Rule.number(
            row -> {
              long limit = row.number(tasks);
              boolean isBeyond =
                  isLimit(limit) && isLimit(row.number(threads)) && limit > row.number(threads);
              return isBeyond && isBatch.test(row) ? NO_VAL16 : limit;
            }));
  }

  /** Removes what sbatch exported, for the job and for each of its components. */
  static void adapt(Variables variables, Release from, Release to) {
    if (!onlyClusterRejects(from, to)) {
      return;
    }
    for (String name : variables.names()) {
      if (name.startsWith(TASKS)) {
        long threads = count(variables.get(THREADS + name.substring(TASKS.length())));
        if (threads > 0 && count(variables.get(name)) > threads) {
          variables.remove(name);
        }
      }
    }
  }

  private static long count(@Nullable String value) {
    return value != null && COUNT.matcher(value).matches() ? Long.parseLong(value) : 0;
  }

  private static boolean onlyClusterRejects(Release from, Release to) {
    return from.isBefore(Release.V23_02) && to.isAtLeast(Release.V23_02);
  }
}
