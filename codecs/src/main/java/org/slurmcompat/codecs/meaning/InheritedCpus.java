package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;
import static org.slurmcompat.codecs.meaning.StepFlags.OVERCOMMIT;
import static org.slurmcompat.codecs.meaning.StepFlags.WHOLE;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.script.SrunOptions;

/**
 * A plain srun under {@code salloc -c}. Only in 22.05 and 23.02 does it not inherit that option, so
 * that its tasks are dealt out as if each had one CPU, and share those of their node. Any other
 * cluster's own srun gives each task its share.
 */
public final class InheritedCpus {
  private static final Pattern COUNT = Pattern.compile("[1-9]\\d{0,3}");

  private InheritedCpus() {}

  /**
   * Whether the job's {@code -c} may change on which nodes this step request's tasks run, or how
   * much memory they get.
   */
  public static boolean isOpen(Struct step, Release client, Release controller) {
    boolean mayBeDealtOut =
        step.number("min_nodes") > 1 && step.number("num_tasks") > step.number("min_nodes");
    return !inherits(client)
        && inherits(controller)
        && (step.number("flags") & (WHOLE | OVERCOMMIT)) == WHOLE
        && (mayBeDealtOut || reckonsMemoryByRequest(controller))
        && hasOneCpuForEachTask(step, client);
  }

  /** Whether a step request of the client's release has no option that asks for CPUs. */
  static boolean hasOneCpuForEachTask(Struct step, Release client) {
    return step.number("cpu_count") == step.number("num_tasks")
        && step.text("cpus_per_tres") == null
        && !StepTres.namesCpus(step, client);
  }

  /** Writes it into a step request of the client's release, if that runs all of the job's tasks. */
  public static void settle(Struct step, Release client, Struct job) {
    long share = job.number("cpus_per_task");
    long tasks = step.number("num_tasks");
    if (share > 1
        && tasks == job.number("num_tasks")
        && tasks * share <= job.number("num_cpus")
        && step.number("min_nodes") == job.number("num_nodes")) {
      askForShare(step, share, client);
    }
  }

  /** Up to 20.02 a step has the memory of the CPUs that it asks for, and not of whole nodes. */
  public static boolean reckonsMemoryByRequest(Release controller) {
    return controller.isBefore(Release.V20_11);
  }

  /** For such a controller, writes it into any step request whose nodes have the CPUs. */
  public static void settleIfFitting(Struct step, Release client, Struct job, Struct allocation) {
    long share = job.number("cpus_per_task");
    long tasks = step.number("num_tasks");
    if (share > 1 && tasks <= StepTaskCount.fitting(step, allocation, 1, share)) {
      askForShare(step, share, client);
    }
  }

  static void askForShare(Struct step, long share, Release client) {
    StepTres.addCpus(step.set("cpu_count", step.number("num_tasks") * share), share, client);
  }

  /** Makes a step request of the client's release that of an srun which does not inherit it. */
  static void drop(Struct step, Release client) {
    StepTres.removeCpus(step, client);
    StepTres.setTotalCpus(step, Math.max(1, step.number("num_tasks")), client);
    if (!ExactCpus.isTyped(TypedLine.options(step))) {
      step.set("flags", step.number("flags") | WHOLE);
    }
  }

  /**
   * Gives each task its share, if the step has whole nodes and they have the CPUs for that.
   *
   * @param asked the launch in the client's release
   * @param launch the same in the node's, with the controller's credential
   */
  public static void bind(Struct asked, Struct launch, Release client, Release node) {
    if (inherits(client) || !inherits(node) || SplitStep.isLaunchedBy(asked)) {
      return;
    }
    Variables variables = new Variables(asked.get("environment"));
    Struct credential = launch.struct("credential");
    String component = variables.componentOf(credential.number("job_id"));
    String share = variables.get("SLURM_CPUS_PER_TASK" + component);
    if (share == null || !COUNT.matcher(share).matches() || StepTres.namesCpus(asked, client)) {
      return;
    }
    long each = Long.parseLong(share);
    String cpus = variables.get("SLURM_JOB_CPUS_PER_NODE" + component);
    // Only up to 20.11 does the node's own srun leave a smaller step whole nodes too.
    if (hasThreadsFor(asked, credential, each)
        && (fillsJob(asked, credential, each, cpus)
            || (node.isBefore(Release.V21_08) && fitsWholeNodes(asked, credential, each, cpus)))) {
      launch.set("cpus_per_task", each);
    }
  }

  /** A step may leave threads idle that its job does not. */
  private static boolean hasThreadsFor(Struct launch, Struct credential, long share) {
    long threads = launch.number("threads_per_core") % NO_VAL16;
    return threads == 0
        || launch.number("task_count") * share <= threads * cores(credential, "step_cores");
  }

  private static long cores(Struct credential, String field) {
    return String.valueOf(credential.struct(field).text("mask"))
        .chars()
        .map(digit -> Integer.bitCount(Math.max(0, Character.digit(digit, 16))))
        .sum();
  }

  /** Whether srun was given a count of its own. */
  static boolean isOverridden(Struct step) {
    SrunOptions typed = TypedLine.options(step);
    return typed.hasAny("--cpus-per-task")
        || typed.value("--tres-per-task").filter(list -> list.contains("cpu")).isPresent();
  }

  static boolean inherits(Release srun) {
    return srun.isBefore(Release.V22_05) || srun.isAtLeast(Release.V23_11);
  }

  private static boolean fillsJob(
      Struct launch, Struct credential, long share, @Nullable String list) {
    List<Struct> nodes = launch.structs("node_tasks");
    List<Long> cpus = Nodes.cpusIn(list, nodes.size());
    return !cpus.isEmpty()
        && credential.struct("step_cores").equals(credential.struct("job_cores"))
        && IntStream.range(0, cpus.size())
            .allMatch(i -> nodes.get(i).number("task_count") == cpus.get(i) / share);
  }

  private static boolean fitsWholeNodes(
      Struct launch, Struct credential, long share, @Nullable String list) {
    List<String> ofJob = Nodes.in(credential.text("job_nodes"));
    List<Long> cpus = Nodes.cpusIn(list, ofJob.size());
    Map<String, Long> cpusOfNode = new HashMap<>();
    IntStream.range(0, cpus.size()).forEach(i -> cpusOfNode.put(ofJob.get(i), cpus.get(i)));
    List<Long> held =
        Nodes.in(launch.text("nodes")).stream()
            .map(name -> cpusOfNode.getOrDefault(name, 0L))
            .toList();
    List<Struct> nodes = launch.structs("node_tasks");
    return !cpus.isEmpty()
        && held.size() == nodes.size()
        && sum(held) * cores(credential, "job_cores") == sum(cpus) * cores(credential, "step_cores")
        && IntStream.range(0, held.size())
            .allMatch(i -> nodes.get(i).number("task_count") * share <= held.get(i));
  }

  private static long sum(List<Long> counts) {
    return counts.stream().mapToLong(count -> count).sum();
  }

  /** Up to 20.11 the request of a step that overcommits does not show its {@code -c}. */
  public static boolean isHidden(Struct step, Release client, Release controller) {
    return client.isBefore(Release.V21_08)
        && controller.isAtLeast(Release.V23_11)
        && (step.number("flags") & OVERCOMMIT) != 0
        && step.text("cpus_per_tres") == null
        && !StepTres.namesCpus(step, controller);
  }

  /**
   * Writes the count of its {@link TypedLine}, or else the job's, into such a request.
   *
   * @param asked the request in the client's release
   * @param step the same in the controller's
   */
  public static void reveal(Struct asked, Struct step, Release controller, Struct job) {
    Optional<Long> typed =
        TypedLine.options(asked)
            .value("--cpus-per-task")
            .filter(COUNT.asMatchPredicate())
            .map(Long::valueOf);
    long share = typed.orElse(job.number("cpus_per_task"));
    // 20.11 holds a CPU on each node for an exact step. Without a count, this one would hold none.
    boolean holdsOneEach =
        (step.number("flags") & WHOLE) == 0 && step.number("num_tasks") == step.number("cpu_count");
    if (typed.isPresent() || share > 1 || holdsOneEach) {
      StepTres.addCpus(step, Math.max(1, share), controller);
    }
  }
}
