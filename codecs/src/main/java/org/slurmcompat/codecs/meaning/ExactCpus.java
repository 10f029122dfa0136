package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;
import static org.slurmcompat.codecs.meaning.StepFlags.INTERACTIVE;
import static org.slurmcompat.codecs.meaning.StepFlags.OVERCOMMIT;
import static org.slurmcompat.codecs.meaning.StepFlags.OVERLAP_FORCE;
import static org.slurmcompat.codecs.meaning.StepFlags.WHOLE;

import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.script.SrunOptions;

/**
 * A step with {@code -c} gets those CPUs and no more. From 22.05 srun says so, and names the count
 * per task; an older one gives only a total, and asks for whole nodes.
 */
public final class ExactCpus {
  /** The {@code shared} of a job that has its nodes to itself. */
  static final long EXCLUSIVE_JOB = 0;

  private ExactCpus() {}

  /**
   * Says it in a step request of the controller's release.
   *
   * @param job what the same srun asked for its allocation; null inside another command's
   */
  public static void state(Struct step, @Nullable Struct job, Release client, Release controller) {
    if (job != null) {
      GpusBesideNoGres.keep(step, controller);
      TasksPerCore.repeat(step, job, controller);
    }
    if (client.isBefore(Release.V21_08)
        && (job == null || job.number("cpus_per_task") != NO_VAL16)) {
      OverriddenCpusPerGpu.dropIfCounted(step, controller);
    }
    if (job == null
        && client.isBefore(Release.V20_11)
        && !ArbitraryLayout.isArbitrary(step.number("task_dist"))) {
      // Only the launch will tell whether the step needs whole cores for these CPUs.
      return;
    }
    if (job == null) {
      if (!CountedThreads.withhold(step, client)) {
        confineByTotal(step, controller);
      }
      return;
    }
    // From 20.11 srun --exclusive means the same, but up to 20.02 only inside an allocation.
    if (job.number("shared") == EXCLUSIVE_JOB) {
      step.set("flags", step.number("flags") & ~WHOLE);
    }
    // 21.08 works that count out from --cpus-per-gpu, which a newer srun leaves to the controller.
    boolean isFromGpus =
        client == Release.V21_08
            && controller.isAtLeast(Release.V23_11)
            && step.text("cpus_per_tres") != null;
    confine(step, isFromGpus ? NO_VAL16 : job.number("cpus_per_task"), controller);
  }

  /**
   * For a step inside another command's job, whose count may be inherited. If the cluster's own
   * srun would not inherit it, neither release confines that step.
   */
  static void confineByTotal(Struct step, Release controller) {
    if (InheritedCpus.inherits(controller)) {
      confine(step, shareOfEachTask(step), controller);
    }
  }

  /** Gives each task so many CPUs and no more, if a count is known. */
  private static void confine(Struct step, long cpus, Release controller) {
    if (!StepTres.namesCpus(step, controller)) {
      if (cpus == NO_VAL16) {
        // The controller multiplies the tasks by the GPUs, and with them whatever CPUs each has.
        if (step.number("ntasks_per_tres") % NO_VAL16 != 0) {
          step.set("cpu_count", step.number("num_tasks"));
        }
        return;
      }
      StepTres.addCpus(step, cpus, controller);
    }
    long flags = step.number("flags");
    if ((flags & (OVERCOMMIT | INTERACTIVE)) == 0) {
      step.set("flags", flags & ~WHOLE);
    }
  }

  /**
   * Tells the steps that are exact only because of {@code -c}, and that an older controller would
   * then get wrong.
   */
  static Predicate<Row> isBetterUnsaid(Crossing crossing) {
    if (crossing.from().isBefore(Release.V22_05) || crossing.to().isAtLeast(Release.V22_05)) {
      return row -> false;
    }
    SourceField commandLine = crossing.read("submit_line");
    Function<Row, SrunOptions> typed = TypedLine.options(crossing);
    Predicate<Row> isImplied = row -> !row.isNull(commandLine) && !isTyped(typed.apply(row));
    return isImplied.and(
        crossing.to().isBefore(Release.V20_11)
            ? row -> mayExceedItsJob(typed.apply(row))
            : getsTooFewCores(crossing).or(cannotOverlap(crossing)));
  }

  /**
   * Up to 20.02 an exact step may take more CPUs than its job has. But that srun too confines a
   * step with -c in a job that sets cores aside.
   */
  private static boolean mayExceedItsJob(SrunOptions typed) {
    return !typed.hasAny("--core-spec");
  }

  /** 20.11 and 21.08 give an exact step too few cores where threads are to stay idle. */
  private static Predicate<Row> getsTooFewCores(Crossing crossing) {
    SourceField threads = crossing.read("threads_per_core");
    return TasksPerCore.isAskedFor(crossing).or(row -> row.number(threads) != NO_VAL16);
  }

  private static Predicate<Row> cannotOverlap(Crossing crossing) {
    SourceField flags = crossing.read("flags");
    boolean needsWholeNodes = UnheldCpus.sharesOnlyWholeNodes(crossing.to());
    return row -> needsWholeNodes && (row.number(flags) & OVERLAP_FORCE) != 0;
  }

  /** With a value, as in {@code --exclusive=user}, the latter option is about the job alone. */
  static boolean isTyped(SrunOptions typed) {
    return typed.hasAny("--exact")
        || typed.value("--exclusive").filter(String::isEmpty).isPresent();
  }

  /** One CPU for each task is also what srun asks without {@code -c}. */
  static long shareOfEachTask(Struct step) {
    long tasks = step.number("num_tasks");
    long cpus = step.number("cpu_count");
    boolean isShared = tasks > 0 && cpus > tasks && cpus % tasks == 0;
    return isShared && step.text("cpus_per_tres") == null ? cpus / tasks : NO_VAL16;
  }
}
