package org.slurmcompat.codecs.meaning;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.conf.HostList;

/** The node lists of requests and allocations. */
final class Nodes {
  private static final Pattern RUN = Pattern.compile("(\\d{1,5})(?:\\(x(\\d{1,6})\\))?");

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

  /** The same from a list such as {@code 12(x2),8}. None unless it is of so many nodes. */
  static List<Long> cpusIn(@Nullable String list, int nodes) {
    List<Long> cpus = new ArrayList<>();
    for (String text : String.valueOf(list).split(",", -1)) {
      Matcher run = RUN.matcher(text);
      int length = run.matches() && run.group(2) != null ? Integer.parseInt(run.group(2)) : 1;
      if (!run.matches() || cpus.size() + length > nodes) {
        return List.of();
      }
      cpus.addAll(Collections.nCopies(length, Long.parseLong(run.group(1))));
    }
    return cpus.size() == nodes ? cpus : List.of();
  }

  /** Of a node as the controller lists it. */
  static long cpusOfCore(Struct node) {
    return node.number("cpus") / Math.max(1, node.number("sockets") * node.number("cores"));
  }
}
