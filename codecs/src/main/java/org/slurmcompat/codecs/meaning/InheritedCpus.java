package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;
import static org.slurmcompat.codecs.meaning.StepFlags.OVERCOMMIT;
import static org.slurmcompat.codecs.meaning.StepFlags.WHOLE;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A plain srun under {@code salloc -c}. Only in 22.05 and 23.02 does it not inherit that option, so
 * that its tasks are dealt out as if each had one CPU, and share those of their node. Any other
 * cluster's own srun gives each task its share.
 */
public final class InheritedCpus {
  private static final Pattern COUNT = Pattern.compile("[1-9]\\d{0,3}");
  private static final Pattern RUN = Pattern.compile("(\\d{1,5})(?:\\(x(\\d{1,6})\\))?");

  private InheritedCpus() {}

  /** Whether the job's {@code -c} may change on which nodes this step request's tasks run. */
  public static boolean isOpen(Struct step, Release client, Release controller) {
    return !inherits(client)
        && inherits(controller)
        && (step.number("flags") & (WHOLE | OVERCOMMIT)) == WHOLE
        && step.number("min_nodes") > 1
        && step.number("num_tasks") > step.number("min_nodes")
        && step.number("cpu_count") == step.number("num_tasks")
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
      StepTres.addCpus(step.set("cpu_count", tasks * share), share, client);
    }
  }

  /**
   * Gives each task its share, if the step has all of the job's cores and a task for each share.
   *
   * @param asked the launch in the client's release
   * @param launch the same in the node's, with the controller's credential
   */
  public static void bind(Struct asked, Struct launch, Release client, Release node) {
    if (inherits(client) || !inherits(node)) {
      return;
    }
    Variables variables = new Variables(asked.get("environment"));
    Struct credential = launch.struct("credential");
    String component = componentOf(credential, variables);
    String share = variables.get("SLURM_CPUS_PER_TASK" + component);
    if (share != null
        && COUNT.matcher(share).matches()
        && !StepTres.namesCpus(asked, client)
        && credential.struct("step_cores").equals(credential.struct("job_cores"))
        && hasThreadsFor(asked, credential, Long.parseLong(share))
        && fill(
            asked.structs("node_tasks"),
            Long.parseLong(share),
            variables.get("SLURM_JOB_CPUS_PER_NODE" + component))) {
      launch.set("cpus_per_task", Long.parseLong(share));
    }
  }

  /** The end of the names of this job's variables, which is empty unless it is a component. */
  private static String componentOf(Struct credential, Variables variables) {
    String prefix = "SLURM_JOB_ID";
    return variables.names().stream()
        .filter(name -> name.startsWith(prefix + "_HET_GROUP_"))
        .filter(name -> Long.toString(credential.number("job_id")).equals(variables.get(name)))
        .map(name -> name.substring(prefix.length()))
        .findFirst()
        .orElse("");
  }

  /** A step may leave threads idle that its job does not. */
  private static boolean hasThreadsFor(Struct launch, Struct credential, long share) {
    long threads = launch.number("threads_per_core") % NO_VAL16;
    long cores =
        String.valueOf(credential.struct("step_cores").text("mask"))
            .chars()
            .map(digit -> Integer.bitCount(Math.max(0, Character.digit(digit, 16))))
            .sum();
    return threads == 0 || launch.number("task_count") * share <= threads * cores;
  }

  static boolean inherits(Release srun) {
    return srun.isBefore(Release.V22_05) || srun.isAtLeast(Release.V23_11);
  }

  /** The CPUs are a list such as {@code 12(x2),8}. */
  private static boolean fill(List<Struct> nodes, long share, @Nullable String cpus) {
    int node = 0;
    for (String text : String.valueOf(cpus).split(",", -1)) {
      Matcher run = RUN.matcher(text);
      if (!run.matches()) {
        return false;
      }
      long shares = Long.parseLong(run.group(1)) / share;
      for (int left = run.group(2) == null ? 1 : Integer.parseInt(run.group(2)); left > 0; left--) {
        if (node == nodes.size() || nodes.get(node++).number("task_count") != shares) {
          return false;
        }
      }
    }
    return node == nodes.size();
  }

  /** Up to 20.11 the request of a step that overcommits does not show its {@code -c}. */
  public static boolean isHidden(Struct step, Release client, Release controller) {
    return client.isBefore(Release.V21_08)
        && controller.isAtLeast(Release.V23_11)
        && (step.number("flags") & OVERCOMMIT) != 0
        && step.text("cpus_per_tres") == null
        && !StepTres.namesCpus(step, controller);
  }

  /** Writes the job's into such a request, which is of the controller's release. */
  public static void reveal(Struct step, Release controller, Struct job) {
    if (job.number("cpus_per_task") > 1) {
      StepTres.addCpus(step, job.number("cpus_per_task"), controller);
    }
  }
}
