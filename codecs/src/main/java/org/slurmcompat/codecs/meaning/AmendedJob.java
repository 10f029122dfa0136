package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** The job of {@code sacctmgr modify job}: 19.05 names one, where later releases send a filter. */
public final class AmendedJob implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.has(crossing.fieldName())) {
      return Optional.empty();
    }
    Direction direction = crossing.direction();
    return Optional.of(
        switch (crossing.fieldName()) {
          case "cluster_list" -> {
            SourceField cluster = crossing.read("cluster");
            yield Rule.value(row -> Stream.ofNullable(row.text(cluster)).toList());
          }
          case "step_list" -> {
            SourceField jobId = crossing.read("job_id");
            yield Rule.value(row -> List.of(wholeJob(row.number(jobId))));
          }
          case "cluster" -> {
            SourceField clusters = crossing.read("cluster_list");
            yield Rule.value(row -> only(row.value(clusters), direction));
          }
          default -> {
            SourceField jobs = crossing.read("step_list");
            yield Rule.number(row -> idOf((Struct) only(row.value(jobs), direction), direction));
          }
        });
  }

  private static Struct wholeJob(long id) {
    return new Struct()
        .set("job_id", id)
        .set("step_id", NO_VAL)
        .set("array_task_id", NO_VAL)
        .set("het_job_offset", NO_VAL);
  }

  private static Object only(@Nullable Object list, Direction direction) {
    if (list instanceof List<?> items && items.size() == 1 && items.get(0) != null) {
      return items.get(0);
    }
    throw notOneJob(direction);
  }

  private static long idOf(Struct job, Direction direction) {
    if (job.number("job_id") == NO_VAL
        || Stream.of("step_id", "array_task_id", "het_job_offset")
            .anyMatch(part -> job.number(part) != NO_VAL)) {
      throw notOneJob(direction);
    }
    return job.number("job_id");
  }

  private static Refusal notOneJob(Direction direction) {
    return direction.lacking(
        "modifying jobs other than by one plain JobID", release -> release != Release.V19_05);
  }
}
