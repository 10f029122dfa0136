package org.slurmcompat.matrix.conf;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmcompat.matrix.rules.Severity;

/** What slurmctld demands of the nodes and partitions of slurm.conf. */
final class NodeRules {
  private static final int MAX_CPUS = 65_535;

  private final Reading reading;
  private final List<String> gresTypes;
  private final boolean countsProcessors;
  private final boolean hasSlurmdbd;
  private final Set<String> nodes = new HashSet<>();
  private final Map<String, Entry> sets = new HashMap<>();
  private boolean knowsAllNodes = true;

  private NodeRules(Reading reading) {
    this.reading = reading;
    this.gresTypes = reading.conf().items("GresTypes");
    this.countsProcessors =
        reading.in("20.02..22.05") && SettingRules.selectType(reading).startsWith("select/cons_");
    this.hasSlurmdbd = reading.with("AccountingStorageType", "slurmdbd").isPresent();
  }

  static void check(Reading reading) {
    NodeRules rules = new NodeRules(reading);
    rules.presence();
    rules.nodes();
    rules.room();
    rules.sets();
    rules.partitions();
  }

  /** The lines of a key, each with the attributes of the DEFAULT lines above it. */
  static List<Entry> withDefaults(SlurmConf conf, String key) {
    List<Entry> lines = new ArrayList<>();
    List<Entry> defaults = List.of();
    for (Entry line : conf.all(key)) {
      List<Entry> attributes =
          Stream.concat(
                  defaults.stream().filter(it -> line.attribute(it.key()).isEmpty()),
                  line.attributes().stream())
              .toList();
      if (line.value().equalsIgnoreCase("DEFAULT")) {
        defaults = attributes;
      } else {
        lines.add(new Entry(line.key(), line.value(), line.place(), attributes));
      }
    }
    return lines;
  }

  private void nodes() {
    for (Entry line : reading.conf().all("NodeName")) {
      if (line.value().equalsIgnoreCase("DEFAULT")) {
        Stream.of("NodeAddr", "NodeHostname", "BcastAddr")
            .flatMap(key -> line.attribute(key).stream())
            .filter(unused -> reading.in("21.08.."))
            .forEach(it -> reading.conflict(it, "is not allowed on NodeName=DEFAULT", ""));
      }
    }
    List<Entry> lines = withDefaults(reading.conf(), "NodeName");
    for (Entry line : lines) {
      if (line.value().equalsIgnoreCase("ALL") && reading.in("22.05..")) {
        reading.badValue(line, "is a reserved word", "");
      }
      // Past Slurm's own limit of nodes, listing more would only cost memory.
      Optional<List<String>> names =
          nodes.size() > HostList.MAX_HOSTS ? Optional.empty() : reading.hosts(line);
      knowsAllNodes &= names.isPresent();
      names.ifPresent(it -> node(line, it));
    }
  }

  /** Sites give hosts that run only commands a file with neither. */
  private void presence() {
    boolean hasNodes = !withDefaults(reading.conf(), "NodeName").isEmpty();
    boolean hasPartitions = !partitionLines().isEmpty();
    String needs = "and slurmctld %s needs one".formatted(reading.release());
    if (!hasNodes && !hasPartitions) {
      if (reading.in("..22.05")) {
        reading.unseen(
            "%s has neither nodes nor partitions, so it was taken to be for commands alone; slurmctld %s would stop on it."
                .formatted(reading.conf().file(), reading.release()));
      }
    } else if (!hasNodes && reading.in("..21.08")) {
      reading.missing("NodeName", needs);
    } else if (!hasPartitions && reading.in("..22.05")) {
      reading.missing("PartitionName", needs);
    }
  }

  /** To 22.05, a MaxNodeCount of 0 is no limit. */
  private void room() {
    Optional<Entry> limit = reading.entry("MaxNodeCount");
    Numbers.of(limit, 32)
        .filter(most -> most < nodes.size() && (most > 0 || reading.in("23.02..")))
        .ifPresent(
            most ->
                reading.conflict(
                    limit.orElseThrow(),
                    "is below the %d nodes that are defined".formatted(nodes.size()),
                    "Raise it."));
  }

  private void node(Entry line, List<String> names) {
    names.stream().filter(name -> !nodes.add(name)).toList().stream()
        .findFirst()
        .ifPresent(name -> clash(line, "defines %s for the second time".formatted(name), ""));
    for (String key : List.of("NodeAddr", "NodeHostname", "BcastAddr")) {
      line.attribute(key).ifPresent(it -> addresses(it, names.size()));
    }
    line.attribute("Port").ifPresent(it -> ports(it, names.size()));
    processors(line);
    line.attribute("Gres").ifPresent(this::gres);
  }

  /** A build with --enable-multiple-slurmd, as Debian's is, lets nodes share one address. */
  private void addresses(Entry list, int count) {
    if (count > 1 && reading.hosts(list).filter(it -> it.size() == 1).isPresent()) {
      String message =
          "%s is for %d nodes, which stops a Slurm built without --enable-multiple-slurmd";
      reading.add(
          "conf.conflict",
          Severity.WARNING,
          list,
          message.formatted(Reading.written(list), count),
          "");
    }
    reading
        .hosts(list)
        .filter(it -> it.size() != count && it.size() != 1)
        .filter(it -> !list.is("NodeHostname") || reading.in("24.11.."))
        .ifPresent(
            it -> clash(list, "has %d entries for %d nodes".formatted(it.size(), count), ""));
  }

  private void ports(Entry list, int count) {
    String ranges = list.value().contains("[") ? list.value() : "[" + list.value() + "]";
    reading
        .hosts(new Entry(list.key(), ranges, list.place(), List.of()))
        .filter(it -> it.size() != count && it.size() != 1)
        .ifPresent(
            it -> clash(list, "has %d entries for %d nodes".formatted(it.size(), count), ""));
  }

  /** Other counts of CPUs are corrected with a complaint; these stop cons_res and cons_tres. */
  private void processors(Entry line) {
    if (!countsProcessors) {
      return;
    }
    Optional<Entry> written = line.attribute("CPUs").or(() -> line.attribute("Procs"));
    long cpus = Numbers.of(written, 16).orElse(0L);
    long sockets =
        count(line, "SocketsPerBoard")
            .map(each -> each * count(line, "Boards").orElse(1L))
            .or(() -> count(line, "Sockets"))
            .orElse(0L);
    long cores = sockets * count(line, "CoresPerSocket").orElse(1L);
    if (cpus > 0 && cpus == sockets && cores > sockets) {
      reading.conflict(
          written.orElseThrow(),
          "counts sockets, and Slurm %s needs cores or threads".formatted(reading.release()),
          "");
    } else if (cpus != cores
        && (cores & MAX_CPUS) * count(line, "ThreadsPerCore").orElse(1L) > MAX_CPUS) {
      // Slurm counts cores and CPUs in 16 bits, and notices only if the two wrap differently.
      reading.badValue(line, "has more than %d CPUs".formatted(MAX_CPUS), "");
    }
  }

  private static Optional<Long> count(Entry line, String key) {
    return Numbers.of(line.attribute(key), 16).map(it -> Math.max(it, 1));
  }

  private void gres(Entry gres) {
    for (String name : gresTypes) {
      List<String> items =
          gres.items().stream()
              .filter(item -> item.startsWith(name + ":"))
              .map(item -> item.replace(":no_consume", ""))
              .toList();
      long untyped = items.stream().filter(item -> item.matches("[^:]++:[1-9][^:]*+")).count();
      long typed = items.stream().filter(item -> item.matches("[^:]++:(\\D.*|[^:]++:.*)")).count();
      if (untyped > 0 && typed > 0) {
        reading.conflict(gres, "gives some %s a type and others none".formatted(name), "");
      }
    }
  }

  /** 19.05 complains and goes on. */
  private void clash(Entry entry, String predicate, String remedy) {
    Severity severity = reading.in("19.05") ? Severity.WARNING : Severity.ERROR;
    reading.add("conf.conflict", severity, entry, Reading.written(entry) + " " + predicate, remedy);
  }

  private void sets() {
    for (Entry set : reading.in("20.02..") ? reading.conf().all("NodeSet") : List.<Entry>of()) {
      sets.put(set.value(), set);
      if (nodes.contains(set.value()) && reading.in("24.11..")) {
        reading.conflict(set, "has the name of a node", "Rename the set.");
      }
    }
  }

  private List<Entry> partitionLines() {
    return withDefaults(reading.conf(), "PartitionName").stream()
        .filter(line -> !reading.leavesOut(line))
        .toList();
  }

  private void partitions() {
    Set<String> names = new HashSet<>();
    for (Entry line : partitionLines()) {
      if (!names.add(line.value())) {
        clash(line, "is defined for the second time", "Join the two lines.");
      }
      line.attribute("Nodes").filter(unused -> knowsAllNodes).ifPresent(this::members);
      line.attribute("QOS")
          .filter(it -> reading.in("25.11..") && !hasSlurmdbd)
          .ifPresent(it -> reading.conflict(it, "needs accounting_storage/slurmdbd", ""));
    }
  }

  private void members(Entry list) {
    List<String> names = new ArrayList<>();
    for (String name : reading.hosts(list).orElse(List.of())) {
      Entry set = sets.get(name);
      if (set != null) {
        set.attribute("Nodes").flatMap(reading::hosts).ifPresent(names::addAll);
      } else {
        names.add(name);
      }
    }
    names.stream()
        .filter(name -> !nodes.contains(name) && !name.equalsIgnoreCase("ALL"))
        .findFirst()
        .ifPresent(
            name ->
                reading.conflict(
                    list,
                    "names %s, which no NodeName defines".formatted(ConfReader.excerpt(name)),
                    "Define the node, or take it out of the partition."));
  }
}
