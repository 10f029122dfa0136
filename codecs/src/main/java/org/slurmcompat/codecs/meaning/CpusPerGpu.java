package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;
import static org.slurmcompat.codecs.meaning.StepFlags.OVERCOMMIT;
import static org.slurmcompat.codecs.meaning.StepFlags.WHOLE;

import java.util.Optional;
import java.util.function.Predicate;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * The CPUs of a step with {@code --cpus-per-gpu}, which srun reckons from 23.11. An older
 * controller books none unless each task has as many, so it gets what its own srun asks: whole
 * nodes. So does a step that overcommits, whose CPUs srun does not reckon.
 */
public final class CpusPerGpu implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Predicate<Row> isUneven = isUneven(crossing);
    SourceField cpus = crossing.read("cpu_count");
    SourceField tasks = crossing.read("num_tasks");
    Rule.OfNumber started = startedTasks(crossing);
    return Optional.of(
        Rule.number(
            row -> {
              if (isUneven.test(row)) {
                return row.number(tasks);
              }
              // An older controller scales the CPUs up with the tasks that it adds.
              long all = started.apply(row);
              return all > row.number(tasks)
                  ? row.number(cpus) / all * row.number(tasks)
                  : row.number(cpus);
            }));
  }

  /** With {@code --ntasks-per-gpu}, srun counts the CPUs of all tasks but may name only one. */
  private static Rule.OfNumber startedTasks(Crossing crossing) {
    SourceField tasks = crossing.read("num_tasks");
    // Reading the option would stop its refusal for a controller that lacks it.
    if (crossing.to().isBefore(Release.V20_11) || !onlyClientReckons(crossing)) {
      return row -> row.number(tasks);
    }
    SourceField perGpu = crossing.read("cpus_per_tres");
    SourceField cpus = crossing.read("cpu_count");
    SourceField tasksPerGpu = crossing.read("ntasks_per_tres");
    return row -> {
      long cpusOfGpu = GpuTasks.gpusIn(row.text(perGpu));
      long gpus = cpusOfGpu == 0 ? 0 : row.number(cpus) / cpusOfGpu;
      return Math.max(row.number(tasks), gpus * (row.number(tasksPerGpu) % NO_VAL16));
    };
  }

  static Predicate<Row> needsWholeNodes(Crossing crossing) {
    if (!onlyClientReckons(crossing)) {
      return row -> false;
    }
    SourceField perGpu = crossing.read("cpus_per_tres");
    SourceField flags = crossing.read("flags");
    return isUneven(crossing)
        .or(row -> !row.isNull(perGpu) && (row.number(flags) & OVERCOMMIT) != 0);
  }

  private static boolean onlyClientReckons(Crossing crossing) {
    return crossing.from().isAtLeast(Release.V23_11) && crossing.to().isBefore(Release.V23_11);
  }

  private static Predicate<Row> isUneven(Crossing crossing) {
    if (!onlyClientReckons(crossing)) {
      return row -> false;
    }
    SourceField perGpu = crossing.read("cpus_per_tres");
    SourceField cpus = crossing.read("cpu_count");
    SourceField tasks = crossing.read("num_tasks");
    Rule.OfNumber started = startedTasks(crossing);
    return row ->
        !row.isNull(perGpu)
            && row.number(tasks) != 0
            && (row.number(cpus) == 0 || row.number(cpus) % started.apply(row) != 0);
  }

  /** Confines an older srun's step request, in the controller's release, as a newer srun does. */
  public static void confine(Struct step, Release client, Release controller) {
    if (!onlyControllerReckons(step, client, controller)) {
      return;
    }
    long flags = step.number("flags");
    boolean mayHideCpus = client.isBefore(Release.V21_08) && (flags & OVERCOMMIT) != 0;
    step.set("flags", mayHideCpus ? flags : flags & ~WHOLE);
    // This controller rejects a count of CPUs for GPUs that the step does not ask for.
    if (StepTres.namesGres(step, controller) && !StepTres.asksForGpus(step, controller)) {
      StepTres.setTotalCpus(step, 0, controller);
    }
  }

  /**
   * Whether a step that asked for whole nodes leaves threads idle, so that this controller wants a
   * core for each of those CPUs.
   */
  public static boolean mayLackCores(
      Struct asked, Struct step, Release client, Release controller) {
    return onlyControllerReckons(step, client, controller)
        && client.isAtLeast(Release.V20_11)
        && (asked.number("flags") & WHOLE) != 0
        && asked.number("threads_per_core") == 1;
  }

  /**
   * Only a job that leaves threads idle too is sure to have those cores. In any other the step gets
   * whole nodes, as on the client's release, since this controller would never start it.
   */
  public static void releaseIfLackingCores(Struct step, Struct job) {
    if (job.number("threads_per_core") % NO_VAL16 == 0) {
      step.set("flags", step.number("flags") | WHOLE).set("cpus_per_tres", null);
    }
  }

  private static boolean onlyControllerReckons(Struct step, Release client, Release controller) {
    return client.isBefore(Release.V23_11)
        && controller.isAtLeast(Release.V23_11)
        && step.text("cpus_per_tres") != null;
  }
}
