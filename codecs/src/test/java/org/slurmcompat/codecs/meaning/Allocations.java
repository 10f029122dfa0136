package org.slurmcompat.codecs.meaning;

import java.util.ArrayList;
import java.util.List;
import org.slurmcompat.codecs.value.Struct;

/** What a controller answers when it is asked for a job's allocation. */
final class Allocations {
  private Allocations() {}

  /** The nodes n1, n2 and so on, with these CPUs. */
  static Struct withCpus(long... cpusOfNodes) {
    List<Long> cpus = new ArrayList<>();
    List<Long> repeats = new ArrayList<>();
    for (int node = 0; node < cpusOfNodes.length; node++) {
      if (node > 0 && cpusOfNodes[node] == cpusOfNodes[node - 1]) {
        repeats.set(cpus.size() - 1, repeats.get(cpus.size() - 1) + 1);
      } else {
        cpus.add(cpusOfNodes[node]);
        repeats.add(1L);
      }
    }
    return new Struct()
        .set("node_list", cpusOfNodes.length == 1 ? "n1" : "n[1-%d]".formatted(cpusOfNodes.length))
        .set("cpus_per_node", cpus)
        .set("cpu_count_reps", repeats);
  }
}
