package org.slurmcompat.codecs.meaning;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.conf.HostList;

/** The node lists of requests and allocations. */
final class Nodes {
  private Nodes() {}

  /** Each name as often as it is listed. None for a list that only the controller can judge. */
  static List<String> in(@Nullable String list) {
    try {
      return list == null ? List.of() : HostList.expand(list);
    } catch (IllegalArgumentException unreadable) {
      return List.of();
    }
  }

  /** The CPUs that a job has on each of its nodes, in their order. */
  static Map<String, Long> cpusOf(Struct allocation) {
    Iterator<String> nodes = in(allocation.text("node_list")).iterator();
    List<?> counts = allocation.list("cpus_per_node");
    List<?> runLengths = allocation.list("cpu_count_reps");
    Map<String, Long> cpus = new LinkedHashMap<>();
    for (int run = 0; run < Math.min(counts.size(), runLengths.size()); run++) {
      for (long left = (Long) runLengths.get(run); left > 0 && nodes.hasNext(); left--) {
        cpus.put(nodes.next(), (Long) counts.get(run));
      }
    }
    return cpus;
  }
}
