package org.slurmcompat.matrix.conf;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What slurmd demands of the lines of gres.conf that are for its node. */
final class GresRules {
  private static final List<String> ENVIRONMENTS =
      List.of("nvidia_gpu_env", "amd_gpu_env", "intel_gpu_env", "opencl_env");

  private final Reading reading;
  private final Optional<SlurmConf> site;
  private final Map<String, Long> mostWanted = new HashMap<>();

  private GresRules(Reading reading, Optional<SlurmConf> site) {
    this.reading = reading;
    this.site = site;
  }

  static void check(Reading reading, Optional<SlurmConf> site) {
    GresRules rules = new GresRules(reading, site);
    NodeLines.of(reading, "Name", site).forEach(rules::node);
  }

  private void node(List<Entry> lines) {
    Map<String, List<Entry>> byName = new LinkedHashMap<>();
    for (Entry line : lines) {
      Optional<Entry> name = line.is("Name") ? Optional.of(line) : line.attribute("Name");
      if (name.isPresent()) {
        String resource = name.get().value().toLowerCase(Locale.ROOT);
        line(line, resource);
        byName.computeIfAbsent(resource, first -> new ArrayList<>()).add(line);
      }
    }
    byName.forEach(
        (resource, its) -> {
          if (site.map(conf -> conf.hasItem("GresTypes", resource)).orElse(true)) {
            resource(ConfReader.excerpt(resource), its);
          }
        });
  }

  private void line(Entry line, String resource) {
    Optional<Entry> file = file(line);
    Optional<Entry> several = line.attribute("MultipleFiles").filter(it -> reading.in("20.11.."));
    int devices = file.flatMap(reading::hosts).map(List::size).orElse(several.isPresent() ? 1 : 0);
    if (several.isPresent() && file.isPresent()) {
      reading.conflict(several.get(), "does not go with File", "");
    } else if (several.isPresent()
        && reading.in("21.08..")
        && reading.hosts(several.get()).filter(it -> it.size() < 2).isPresent()) {
      reading.badValue(several.get(), "names only one file", "Write File.");
    }
    line.attribute("Count")
        .filter(it -> Numbers.count(it.value()).isEmpty())
        .ifPresent(it -> reading.badValue(it, "is not a count such as 4 or 10G", ""));
    boolean shared = resource.equals("mps") || (resource.equals("shard") && reading.in("22.05.."));
    line.attribute("Count")
        .filter(it -> devices > 0 && !shared && differs(Numbers.count(it.value()), devices))
        .ifPresent(
            it ->
                reading.conflict(
                    it,
                    "does not match the line's %d devices".formatted(devices),
                    "Delete Count."));
    line.attribute("Flags")
        .filter(it -> reading.in("21.08..") && has(it, "no_gpu_env"))
        .filter(it -> ENVIRONMENTS.stream().anyMatch(flag -> has(it, flag)))
        .ifPresent(it -> reading.conflict(it, "both sets and forbids variables for GPUs", ""));
  }

  private void resource(String name, List<Entry> lines) {
    Predicate<Entry> hasFile = it -> file(it).or(() -> it.attribute("MultipleFiles")).isPresent();
    Predicate<Entry> hasType = it -> it.attribute("Type").isPresent();
    alike(name, lines, "File", hasFile);
    alike(name, lines, "Type", hasType);
    if (lines.size() > 1 && lines.stream().noneMatch(hasFile.or(hasType))) {
      reading.conflict(
          lines.get(1),
          "describes a node's %s for the second time".formatted(name),
          "Join the lines.");
    }
    if (reading.in("21.08..")) {
      sameFlags(lines);
    }
    if (reading.in("23.02..") && !name.matches("mps|shard")) {
      duplicates(name, lines);
    }
  }

  /** slurmd leaves out the devices past the count that slurm.conf gives. */
  private void duplicates(String name, List<Entry> lines) {
    long wanted =
        mostWanted.computeIfAbsent(
            name, first -> site.map(conf -> mostOnANode(conf, name)).orElse(Long.MAX_VALUE));
    Set<String> devices = new HashSet<>();
    for (Entry files : lines.stream().flatMap(line -> file(line).stream()).toList()) {
      for (String device : reading.hosts(files).orElse(List.of())) {
        if (devices.size() < wanted && !devices.add(device)) {
          reading.conflict(files, "names a device for the second time", "");
        }
      }
    }
  }

  private static long mostOnANode(SlurmConf site, String name) {
    return NodeRules.withDefaults(site, "NodeName").stream()
        .flatMap(node -> node.attribute("Gres").stream())
        .mapToLong(
            gres ->
                gres.items().stream()
                    .filter(item -> (item + ":").startsWith(name + ":"))
                    .mapToLong(item -> Numbers.count(item.replaceFirst(".*:", "")).orElse(1))
                    .sum())
        .max()
        .orElse(0);
  }

  private void alike(String name, List<Entry> lines, String key, Predicate<Entry> has) {
    lines.stream()
        .filter(line -> has.test(line) != has.test(lines.get(0)))
        .findFirst()
        .ifPresent(
            line ->
                reading.conflict(
                    line,
                    "differs from line %d: of one node's lines for %s, all or none must have %s"
                        .formatted(lines.get(0).place().line(), name, key),
                    ""));
  }

  /** A line without flags inherits those above it. Up to 22.05 they are compared within a type. */
  private void sameFlags(List<Entry> lines) {
    Map<String, List<String>> flagsByType = new HashMap<>();
    for (Entry line : lines) {
      String type =
          reading.in("..22.05") ? line.attribute("Type").map(Entry::value).orElse("") : "";
      line.attribute("Flags")
          .ifPresent(
              flags -> {
                List<String> set =
                    Stream.concat(ENVIRONMENTS.stream(), Stream.of("no_gpu_env"))
                        .filter(flag -> has(flags, flag))
                        .toList();
                if (!flagsByType.computeIfAbsent(type, first -> set).equals(set)) {
                  reading.conflict(flags, "differs from the flags of the line above it", "");
                }
              });
    }
  }

  private static Optional<Entry> file(Entry line) {
    return line.attribute("File").or(() -> line.attribute("Files"));
  }

  private static boolean differs(OptionalLong count, int devices) {
    return count.isPresent() && count.getAsLong() != devices;
  }

  private static boolean has(Entry flags, String flag) {
    return flags.value().toLowerCase(Locale.ROOT).contains(flag);
  }
}
