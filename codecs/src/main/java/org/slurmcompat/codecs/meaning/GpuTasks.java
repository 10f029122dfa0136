package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.matrix.Release;

/** The task count that a job's GPU options imply. From 21.08 the command works it out. */
final class GpuTasks {

  private GpuTasks() {}

  /** The count that was sent, or the implied one where a newer controller needs it. */
  static Rule.OfNumber counted(Crossing crossing) {
    SourceField sent = crossing.read("num_tasks");
    Rule.OfNumber tasks = row -> row.number(sent);
    if (crossing.from().isAtLeast(Release.V21_08) || crossing.to().isBefore(Release.V21_08)) {
      return tasks;
    }
    Rule.OfNumber perTask =
        checked(
            crossing, crossing.to().isAtLeast(Release.V23_02) ? fromGpusPerTask(crossing) : tasks);
    return crossing.from() == Release.V20_11 ? fromTasksPerGpu(crossing, perTask) : perTask;
  }

  /** A later command rejects counts that contradict each other, and its controller does not. */
  private static Rule.OfNumber checked(Crossing crossing, Rule.OfNumber tasks) {
    SourceField perTask = crossing.read("tres_per_task");
    SourceField perJob = crossing.read("tres_per_job");
    JobPurpose purpose = JobPurpose.of(crossing);
    return row -> {
      long asked = tasks.apply(row);
      long each = gpusIn(row.text(perTask));
      long all = gpusIn(row.text(perJob));
      if (asked != NO_VAL
          && all > 0
          && each > 0
          && asked * each != all
          && areSameKinds(row.text(perTask), row.text(perJob))
          && !purpose.isUpdate(row)) {
        throw new Refusal(
            "%d tasks with --gpus-per-task=%d do not add up to --gpus=%d"
                .formatted(asked, each, all));
      }
      return asked;
    };
  }

  /**
   * From 23.02 a batch job has {@code SLURM_NTASKS} only if its request had a count, and any job
   * without one gets a node for each task.
   */
  private static Rule.OfNumber fromGpusPerTask(Crossing crossing) {
    SourceField tasks = crossing.read("num_tasks");
    SourceField perTask = crossing.read("tres_per_task");
    SourceField perJob = crossing.read("tres_per_job");
    SourceField minNodes = crossing.read("min_nodes");
    SourceField maxNodes = crossing.read("max_nodes");
    SourceField tasksPerNode = crossing.read("ntasks_per_node");
    SourceField cpusPerTask = crossing.read("cpus_per_task");
    JobPurpose purpose = JobPurpose.of(crossing);
    return row -> {
      long asked = row.number(tasks);
      long each = gpusIn(row.text(perTask));
      if (asked != NO_VAL || each == 0 || purpose.isUpdate(row)) {
        return asked;
      }
      long nodes = row.number(minNodes);
      if (nodes != NO_VAL
          && nodes == row.number(maxNodes)
          && row.number(tasksPerNode) == NO_VAL16
          && row.number(cpusPerTask) == NO_VAL16) {
        return nodes;
      }
      long gpus = gpusIn(row.text(perJob));
      return gpus > 0 && gpus % each == 0 ? gpus / each : asked;
    };
  }

  /**
   * A later controller replaces the count with this one after it has reckoned the CPUs. With too
   * few of those it never runs the job.
   */
  private static Rule.OfNumber fromTasksPerGpu(Crossing crossing, Rule.OfNumber tasks) {
    SourceField tasksPerGpu = crossing.read("ntasks_per_tres");
    Rule.OfNumber ofJob = gpusOfJob(crossing);
    JobPurpose purpose = JobPurpose.of(crossing);
    return row -> {
      long asked = tasks.apply(row);
      long perGpu = row.number(tasksPerGpu);
      if (perGpu == NO_VAL16 || purpose.isUpdate(row)) {
        return asked;
      }
      long gpus = ofJob.apply(row);
      return gpus > 0 && gpus < NO_VAL16 && perGpu > 0 ? gpus * perGpu : asked;
    };
  }

  /** Tells the jobs whose tasks on each node follow from the GPUs of each node and each task. */
  static Predicate<Row> areCountedPerNode(Crossing crossing) {
    SourceField perNode = crossing.read("tres_per_node");
    SourceField perTask = crossing.read("tres_per_task");
    Release from = crossing.from();
    return row ->
        from.isAtLeast(Release.V21_08)
            && TresCount.parse(row.text(perNode), from).stream().anyMatch(TresCount::isGpu)
            && TresCount.parse(row.text(perTask), from).stream().anyMatch(TresCount::isGpu);
  }

  /** The fewest GPUs that a job of a client up to 20.11 asks for in all or on each node. */
  static Rule.OfNumber gpusOfJob(Crossing crossing) {
    SourceField perJob = crossing.read("tres_per_job");
    SourceField perNode = crossing.read("tres_per_node");
    SourceField minNodes = crossing.read("min_nodes");
    return row -> {
      long nodes = row.number(minNodes) == NO_VAL ? 1 : row.number(minNodes);
      return Math.max(gpusIn(row.text(perJob)), nodes * gpusIn(row.text(perNode)));
    };
  }

  static boolean areSameKinds(@Nullable String one, @Nullable String other) {
    return countsByKind(one).keySet().equals(countsByKind(other).keySet());
  }

  static long gpusIn(@Nullable String list) {
    return countsByKind(list).values().stream().mapToLong(count -> count).sum();
  }

  /** Of two counts for one kind, a controller takes the last. */
  private static Map<String, Long> countsByKind(@Nullable String list) {
    return TresCount.parse(list, Release.V20_11).stream()
        .filter(item -> item.isGpu() && item.count().matches("\\d{0,5}"))
        .collect(Collectors.toMap(TresCount::name, TresCount::number, (earlier, later) -> later));
  }
}
