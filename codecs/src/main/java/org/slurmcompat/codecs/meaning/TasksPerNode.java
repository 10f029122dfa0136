package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * {@code SLURM_TASKS_PER_NODE}, from which mpirun learns its slots. Up to 25.11 salloc works it
 * out, and since then the controller.
 */
final class TasksPerNode {
  private static final long LAYOUT = 0xffff;
  private static final long AMONG_NODES = 0xf;
  private static final long CYCLIC = 0x1;
  private static final long PLANE = 0x4;

  private TasksPerNode() {}

  /**
   * Without a count of tasks, salloc up to 21.08 divides the CPUs of all nodes by {@code -c}. It
   * then names more tasks than fit, where each node has a CPU to spare.
   */
  static boolean isMiscounted(Struct job, Release client, Release controller) {
    return client.isBefore(Release.V22_05)
        && controller.isAtLeast(Release.V22_05)
        && !AllocationVariables.isFromOldSrun(job, client)
        && job.number("num_tasks") == NO_VAL
        && orElse(job.number("cpus_per_task"), 1) > 1;
  }

  /** Such as {@code 3(x2),1}. */
  static String of(Struct job, Struct allocation, boolean sitePacksNodes) {
    Map<String, Long> cpus = Nodes.cpusOf(allocation);
    long distribution = job.number("task_dist");
    if (ArbitraryLayout.isArbitrary(distribution)) {
      Map<String, Long> listed =
          Nodes.in(job.text("req_nodes")).stream()
              .collect(Collectors.groupingBy(node -> node, Collectors.counting()));
      return abridged(
          cpus.keySet().stream().mapToLong(node -> listed.getOrDefault(node, 0L)).toArray());
    }
    long cpusPerTask = orElse(job.number("cpus_per_task"), 1);
    long[] room =
        cpus.values().stream().mapToLong(count -> Math.max(1, count / cpusPerTask)).toArray();
    long tasks = job.number("num_tasks");
    if (tasks == NO_VAL) {
      long perNode = orElse(job.number("ntasks_per_node"), 0);
      tasks = perNode > 0 ? perNode * room.length : LongStream.of(room).sum();
    }
    long atATime = 1;
    if ((distribution & LAYOUT) == PLANE) {
      atATime = orElse(job.number("plane_size"), 1);
    } else if ((distribution & AMONG_NODES) != CYCLIC
        && ((distribution & PackVariable.PACK) != 0
            || (sitePacksNodes && (distribution & PackVariable.NO_PACK) == 0))) {
      atATime = NO_VAL16;
    }
    return abridged(dealt(tasks, room, atATime));
  }

  /** Each node gets one task, then the nodes fill in turn, and what is left is shared evenly. */
  static long[] dealt(long tasks, long[] room, long atATime) {
    long[] held = new long[room.length];
    long left = tasks;
    long mostRoom = LongStream.of(room).max().orElse(0);
    for (long round = 0; left > 0 && (round - 1) * atATime < mostRoom; round++) {
      long level = Math.max(1, round * atATime);
      for (int node = 0; node < held.length; node++) {
        long more = Math.min(left, Math.min(level, room[node]) - held[node]);
        held[node] += more;
        left -= more;
      }
    }
    for (int node = 0; node < held.length; node++) {
      held[node] += left / held.length + (node < left % held.length ? 1 : 0);
    }
    return held;
  }

  private static String abridged(long[] counts) {
    List<String> runs = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= counts.length; end++) {
      if (end == counts.length || counts[end] != counts[start]) {
        runs.add(counts[start] + (end - start > 1 ? "(x%s)".formatted(end - start) : ""));
        start = end;
      }
    }
    return String.join(",", runs);
  }

  private static long orElse(long count, long unset) {
    return count == 0 || count >= NO_VAL16 ? unset : count;
  }
}
