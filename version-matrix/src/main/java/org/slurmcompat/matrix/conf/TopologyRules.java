package org.slurmcompat.matrix.conf;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the topology plugins demand of topology.conf. */
final class TopologyRules {
  /** Slurm gives up on a tree that is deeper. */
  private static final int MAX_LEVELS = 21;

  private final Reading reading;

  private TopologyRules(Reading reading) {
    this.reading = reading;
  }

  /** The key that starts the lines of the site's plugin; empty if that reads no topology.conf. */
  static Optional<String> lineKey(SlurmConf site) {
    return site.value("TopologyPlugin")
        .map(
            name ->
                switch (Vocabulary.pluginOf("TopologyPlugin", name)) {
                  case "topology/tree", "topology/hypercube" -> "SwitchName";
                  case "topology/block" -> "BlockName";
                  case "topology/ring" -> "RingName";
                  default -> "";
                })
        .filter(key -> !key.isEmpty());
  }

  static void check(Reading reading, Optional<SlurmConf> site) {
    TopologyRules rules = new TopologyRules(reading);
    site.flatMap(TopologyRules::lineKey).ifPresent(rules::onlyLinesOf);
    rules.switches(rules.defined("SwitchName"));
    if (reading.in("23.11..")) {
      rules.blocks(rules.defined("BlockName"));
    }
  }

  private void onlyLinesOf(String key) {
    String prefix = key.replace("Name", "");
    for (Entry entry : reading.conf().entries()) {
      if (Vocabulary.key(ConfFile.TOPOLOGY, entry.key())
              .filter(it -> it.worksIn(reading.release()))
              .isPresent()
          && !entry.key().regionMatches(true, 0, prefix, 0, prefix.length())) {
        reading.conflict(entry, "is for another TopologyPlugin than slurm.conf names", "");
      }
    }
    if (reading.conf().all(key).isEmpty() && reading.in("25.05..")) {
      reading.missing(key, "which its TopologyPlugin needs from 25.05");
    }
  }

  private Map<String, Entry> defined(String key) {
    Map<String, Entry> byName = new LinkedHashMap<>();
    for (Entry line : reading.conf().all(key)) {
      // Up to 20.11 a line that Slurm finds fault with is logged and left out.
      if (reading.in("..20.11")
          && line.attribute("Nodes").isPresent() == line.attribute("Switches").isPresent()) {
        continue;
      }
      if (byName.putIfAbsent(line.value(), line) != null) {
        reading.conflict(line, "is defined for the second time", "");
      }
    }
    return byName;
  }

  private void switches(Map<String, Entry> switches) {
    Map<String, List<String>> unplaced = new HashMap<>();
    switches.forEach(
        (name, line) -> {
          Optional<Entry> nodes = line.attribute("Nodes");
          Optional<Entry> below = line.attribute("Switches");
          if (nodes.isPresent() && below.isPresent()) {
            reading.conflict(line, "has both Nodes and Switches", "");
          } else if (nodes.isEmpty() && below.isEmpty() && reading.in("..24.11")) {
            reading.conflict(line, "has neither Nodes nor Switches", "");
          }
          nodes.ifPresent(reading::hosts);
          List<String> children = below.flatMap(reading::hosts).orElse(List.of());
          children.stream()
              .filter(child -> !switches.containsKey(child))
              .findFirst()
              .ifPresent(
                  child ->
                      reading.conflict(
                          below.orElseThrow(),
                          "names %s, which no SwitchName defines"
                              .formatted(ConfReader.excerpt(child)),
                          ""));
          unplaced.put(name, children);
        });
    for (int level = 0; level <= MAX_LEVELS; level++) {
      Set<String> above = new HashSet<>(unplaced.keySet());
      unplaced.values().removeIf(children -> children.stream().noneMatch(above::contains));
    }
    switches.values().stream()
        .filter(line -> unplaced.containsKey(line.value()))
        .findFirst()
        .ifPresent(line -> reading.conflict(line, "leads into a loop of switches", ""));
  }

  private void blocks(Map<String, Entry> blocks) {
    long base = reading.entry("BlockSizes").map(this::baseSize).orElse(0L);
    for (Entry line : blocks.values()) {
      Optional<Entry> nodes = line.attribute("Nodes");
      int size = nodes.flatMap(reading::hosts).map(List::size).orElse(0);
      base = base == 0 ? size : base;
      if (nodes.isEmpty() && reading.in("..24.11")) {
        reading.conflict(line, "has no Nodes", "");
      } else if ((size < base && reading.in("..24.11")) || (size > base && reading.in("23.11"))) {
        reading.conflict(line, "has %d nodes, and blocks have %d".formatted(size, base), "");
      }
    }
  }

  private long baseSize(Entry sizes) {
    List<Long> all = sizes.items().stream().map(Numbers::leading).toList();
    long base = all.isEmpty() ? 0 : all.get(0);
    if (base == 0 || all.stream().anyMatch(it -> it % base != 0 || Long.bitCount(it / base) != 1)) {
      reading.badValue(sizes, "is not a size and its multiples by powers of two", "");
      return 0;
    }
    return base;
  }
}
