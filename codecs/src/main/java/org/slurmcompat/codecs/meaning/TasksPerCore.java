package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.isLimit;
import static org.slurmcompat.codecs.meaning.StepFlags.WHOLE;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.script.SrunOptions;

/**
 * {@code --ntasks-per-core} for a step. Only from 23.02 does the request have it. Without it, a
 * step that {@code -c} confines holds its tasks' threads and not their cores.
 */
public final class TasksPerCore implements Meaning {
  private static final long NO_LIMIT = 0xffff;
  private static final Pattern COUNT = Pattern.compile("[1-9]\\d?");

  /**
   * 22.05's srun shows the limit only in the line that was typed. Its {@code -c} confines the step,
   * and so does {@link CpusPerGpu}.
   */
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from() != Release.V22_05) {
      return Optional.empty();
    }
    Function<Row, SrunOptions> typed = TypedLine.options(crossing);
    SourceField perTask = crossing.read("tres_per_task");
    SourceField perGpu = crossing.read("cpus_per_tres");
    boolean confinesByGpus = crossing.to().isAtLeast(Release.V23_11);
    return Optional.of(
        Rule.number(
            row -> {
              boolean isConfined =
                  StepTres.namesCpus(row.text(perTask), Release.V22_05)
                      || (confinesByGpus && !row.isNull(perGpu));
              return isConfined ? limitIn(typed.apply(row)).orElse(NO_LIMIT) : NO_LIMIT;
            }));
  }

  /** Repeats in a step request what the same, older srun asked for its job. */
  static void repeat(Struct step, Struct job, Release controller) {
    if (controller.isAtLeast(Release.V23_02) && isLimit(job.number("ntasks_per_core"))) {
      step.set("ntasks_per_core", job.number("ntasks_per_core"));
    }
  }

  /**
   * Whether a step may lack the limit that srun inherits. It decides what an exact step holds, and
   * how the tasks of any are dealt out to the nodes, for which an older controller read the job's.
   */
  public static boolean mayBeInherited(Struct step, Release client, Release controller) {
    if (client.isAtLeast(Release.V23_02)
        || controller.isBefore(Release.V23_02)
        || isLimit(step.number("ntasks_per_core"))) {
      return false;
    }
    long nodes = step.number("min_nodes");
    boolean isExact = (step.number("flags") & WHOLE) == 0;
    return (isExact && (client.isBefore(Release.V22_05) || step.text("cpus_per_tres") != null))
        || (nodes > 1 && step.number("num_tasks") > nodes);
  }

  /** Takes it from the job as the controller lists it, which has the cores for its own tasks. */
  public static void inherit(Struct step, Struct job) {
    if (job.has("ntasks_per_core")
        && isLimit(job.number("ntasks_per_core"))
        && step.number("num_tasks") <= job.number("num_tasks")) {
      step.set("ntasks_per_core", job.number("ntasks_per_core"));
    }
  }

  /**
   * The limit that only the {@link TypedLine} of a confined step shows, of an srun up to 21.08.
   *
   * @param asked the step request in the client's release
   * @param step the same in the controller's
   */
  public static OptionalLong typed(Struct asked, Struct step, Release client, Release controller) {
    return client.isBefore(Release.V22_05)
            && controller.isAtLeast(Release.V23_02)
            && (step.number("flags") & WHOLE) == 0
        ? limitIn(TypedLine.options(asked))
        : OptionalLong.empty();
  }

  private static OptionalLong limitIn(SrunOptions typed) {
    return typed.value("--ntasks-per-core").filter(COUNT.asMatchPredicate()).stream()
        .mapToLong(Long::parseLong)
        .findFirst();
  }

  /** Sets it if the job has the cores, since that srun counts its tasks without regard to it. */
  public static void limitIfFitting(Struct step, long limit, Struct allocation, Struct node) {
    long threadsOfTask = Math.max(1, Nodes.cpusOfCore(node) / limit);
    long held =
        (StepTaskCount.cpusPerTask(step) + threadsOfTask - 1) / threadsOfTask * threadsOfTask;
    if (step.number("num_tasks") <= StepTaskCount.fitting(step, allocation, 1, held)) {
      step.set("ntasks_per_core", limit);
    }
  }

  /** Tells the step requests that have the limit, of an srun from 22.05. */
  static Predicate<Row> isAskedFor(Crossing crossing) {
    if (crossing.from() == Release.V22_05) {
      Function<Row, SrunOptions> typed = TypedLine.options(crossing);
      return row -> limitIn(typed.apply(row)).isPresent();
    }
    SourceField limit = crossing.read("ntasks_per_core");
    return row -> isLimit(row.number(limit));
  }
}
