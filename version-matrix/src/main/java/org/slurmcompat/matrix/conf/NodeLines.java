package org.slurmcompat.matrix.conf;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Sorts the lines of a file in which those that start with NodeName are for some nodes alone. */
final class NodeLines {
  private NodeLines() {}

  /**
   * The lines that a node reads, once for each kind of node.
   *
   * @param key starts the lines that are for all nodes
   */
  static List<List<Entry>> of(Reading reading, String key, Optional<SlurmConf> site) {
    List<Entry> lines =
        reading.conf().entries().stream().filter(it -> it.is(key) || it.is("NodeName")).toList();
    List<Integer> forAll = new ArrayList<>();
    Map<String, List<Integer>> own = new HashMap<>();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).is(key)) {
        forAll.add(i);
      } else if (own.size() <= HostList.MAX_HOSTS) {
        for (String node : new LinkedHashSet<>(names(lines.get(i)))) {
          own.computeIfAbsent(node, first -> new ArrayList<>()).add(i);
        }
      }
    }
    List<String> nodes =
        site.stream()
            .flatMap(conf -> NodeRules.withDefaults(conf, "NodeName").stream())
            .flatMap(line -> names(line).stream())
            .limit(HostList.MAX_HOSTS)
            .toList();
    Set<List<Integer>> kinds = new LinkedHashSet<>();
    // Nodes that register themselves have no line in slurm.conf.
    boolean listsAll = !nodes.isEmpty() && site.flatMap(it -> it.entry("MaxNodeCount")).isEmpty();
    nodes.forEach(node -> kinds.add(own.getOrDefault(node, List.of())));
    if (!listsAll) {
      kinds.addAll(own.values());
    }
    if (kinds.isEmpty()) {
      kinds.add(List.of());
    }
    return kinds.stream()
        .map(its -> Stream.concat(forAll.stream(), its.stream()).sorted().map(lines::get).toList())
        .toList();
  }

  /** A list that cannot be read matches no node. */
  private static List<String> names(Entry line) {
    try {
      return HostList.expand(line.value());
    } catch (IllegalArgumentException malformed) {
      return List.of();
    }
  }
}
