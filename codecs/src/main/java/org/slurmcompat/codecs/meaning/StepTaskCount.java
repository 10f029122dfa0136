package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * How many tasks {@code srun -c} starts without {@code -n}: as many as fit on the step's nodes. Up
 * to 23.11 srun counts them, and since then the controller.
 */
public final class StepTaskCount {

  private StepTaskCount() {}

  /** Whether neither srun nor this controller would count. */
  public static boolean isOpen(Struct step, Release controller) {
    return step.number("num_tasks") == NO_VAL && controller.isBefore(Release.V24_05);
  }

  /** Whether srun may have counted the tasks from {@code -c}, which only its line can show. */
  static boolean mayBeCountedBySrun(Struct step, Release client) {
    return step.text("submit_line") != null
        && client.isBefore(Release.V24_05)
        && (client.isBefore(Release.V21_08) || StepTres.namesCpus(step, client))
        && !StepFlags.overcommits(step)
        && !isTyped(step);
  }

  static boolean isTyped(Struct step) {
    return TypedLine.options(step).hasAny("--ntasks", "--ntasks-per-node");
  }

  static boolean hasTasksPerGpu(Struct step) {
    return step.has("ntasks_per_tres") && step.number("ntasks_per_tres") % NO_VAL16 != 0;
  }

  /** Whether the count depends on how many threads a core has. */
  public static boolean limitsThreads(Struct step) {
    return step.has("threads_per_core") && step.number("threads_per_core") % NO_VAL16 != 0;
  }

  /** The node by whose cores the others are judged, as controllers do. */
  public static String firstNode(Struct allocation) {
    return Nodes.in(allocation.text("node_list")).stream().findFirst().orElse("");
  }

  /**
   * The share of an allocation's CPUs that a step with {@code --threads-per-core} may use. Where
   * the job has that option too, its allocation may already list fewer CPUs than the job holds.
   */
  public static double usableShare(Struct step, Struct allocation, Struct job, Struct node) {
    double cores = node.number("sockets") * node.number("cores");
    double usable = cores * step.number("threads_per_core") / node.number("cpus");
    long listed = Nodes.cpusOf(allocation).values().stream().mapToLong(cpus -> cpus).sum();
    return Math.min(1, usable * job.number("num_cpus") / listed);
  }

  /** Writes the counts into a step request of the client's release. */
  public static void settle(Struct step, Release client, Struct allocation, double usableShare) {
    long cpusPerTask = listedCpus(step, client);
    long fitting = fitting(step, allocation, usableShare, cpusPerTask);
    long fewestNodes = Math.max(1, step.number("min_nodes"));
    long mostNodes = step.number("max_nodes");
    // With too few, each node gets a task, and the controller says that the CPUs do not suffice.
    long tasks = fitting < fewestNodes ? Math.max(fewestNodes, mostNodes) : fitting;
    // No srun sends more nodes than tasks, and 22.05's controller can crash on such a request.
    step.set("num_tasks", tasks).set("max_nodes", Math.min(mostNodes, tasks));
    if (step.number("cpu_count") == NO_VAL) {
      StepTres.setTotalCpus(step, tasks * cpusPerTask, client);
    }
  }

  /** The CPUs of each task, in a step request that may lack both of its counts. */
  static long listedCpus(Struct step, Release client) {
    return TresCount.parse(step.text("tres_per_task"), client).stream()
        .filter(TresCount::isCpu)
        .mapToLong(cpus -> Math.max(1, cpus.number()))
        .findFirst()
        .orElse(1);
  }

  /** Whether the step's nodes can hold the tasks that it has, each with its share of the CPUs. */
  static boolean fits(Struct step, Struct allocation, double usableShare) {
    long tasks = Math.max(1, step.number("num_tasks"));
    return tasks <= fitting(step, allocation, usableShare, cpusPerTask(step));
  }

  /** The tasks that each node gets in the usual way, for the nodes of {@link #cpusOfNodes}. */
  static long[] dealtOut(Struct step, List<Long> cpusOfNodes) {
    long perTask = cpusPerTask(step);
    long[] room = cpusOfNodes.stream().mapToLong(cpus -> cpus / perTask).toArray();
    return TasksPerNode.dealt(step.number("num_tasks"), room, 1);
  }

  /** Of a step request that has both of its counts. */
  static long cpusPerTask(Struct step) {
    return Math.max(1, step.number("cpu_count") / Math.max(1, step.number("num_tasks")));
  }

  /** How many tasks the step's nodes can hold. */
  static long fitting(Struct step, Struct allocation, double usableShare, long cpusPerTask) {
    return cpusOfNodes(step, allocation).stream()
        .mapToLong(cpus -> Math.round(cpus * usableShare) / cpusPerTask)
        .sum();
  }

  /** The nodes that the step names come first, and then those with the most CPUs. */
  static List<Long> cpusOfNodes(Struct step, Struct allocation) {
    Set<String> named = Set.copyOf(Nodes.in(step.text("node_list")));
    Set<String> excluded = Set.copyOf(Nodes.in(step.text("exc_nodes")));
    long relative = step.number("relative");
    long most = step.number("max_nodes");
    return Nodes.cpusOf(allocation).entrySet().stream()
        .skip(relative == NO_VAL16 ? 0 : relative)
        .filter(node -> !excluded.contains(node.getKey()))
        .sorted(
            Comparator.comparing((Map.Entry<String, Long> node) -> !named.contains(node.getKey()))
                .thenComparing(Map.Entry.comparingByValue(Comparator.reverseOrder())))
        .limit(most == 0 ? Long.MAX_VALUE : most)
        .map(Map.Entry::getValue)
        .toList();
  }
}
