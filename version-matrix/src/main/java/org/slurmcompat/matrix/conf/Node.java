package org.slurmcompat.matrix.conf;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.matrix.HostPort;

/** A compute node and where its slurmd listens. */
public record Node(String name, HostPort address) {
  private static final int DEFAULT_PORT = 6818;

  /** Expands every NodeName line. */
  static List<Node> listedIn(SlurmConf conf) {
    List<Node> nodes = new ArrayList<>();
    int slurmdPort = conf.entry("SlurmdPort").map(port -> port.number(0xffff)).orElse(DEFAULT_PORT);
    Optional<Entry> defaultPorts = Optional.empty();
    for (Entry line : conf.all("NodeName")) {
      Optional<Entry> ports =
          line.attribute("Port").isPresent() ? line.attribute("Port") : defaultPorts;
      if (line.value().equalsIgnoreCase("DEFAULT")) {
        defaultPorts = ports;
        continue;
      }
      List<String> names = expand(line, line.value());
      if (nodes.size() + names.size() > HostList.MAX_HOSTS) {
        throw line.problem("makes more than %d nodes".formatted(HostList.MAX_HOSTS));
      }
      Entry hosts =
          line.attribute("NodeAddr").or(() -> line.attribute("NodeHostname")).orElse(line);
      List<String> addresses = onePerNode(hosts, expand(hosts, hosts.value()), names.size());
      List<Integer> numbers =
          ports
              .map(entry -> onePerNode(entry, ports(entry), names.size()))
              .orElse(List.of(slurmdPort));
      for (int i = 0; i < names.size(); i++) {
        nodes.add(new Node(names.get(i), new HostPort(nth(addresses, i), nth(numbers, i))));
      }
    }
    return nodes;
  }

  private static List<Integer> ports(Entry entry) {
    String list = entry.value().startsWith("[") ? entry.value() : "[" + entry.value() + "]";
    return expand(entry, list).stream()
        .map(port -> new Entry(entry.key(), port, entry.place(), List.of()).number(0xffff))
        .toList();
  }

  private static List<String> expand(Entry entry, String list) {
    try {
      return HostList.expand(list);
    } catch (IllegalArgumentException e) {
      throw entry.problem(String.valueOf(e.getMessage()));
    }
  }

  private static <T> List<T> onePerNode(Entry entry, List<T> values, int nodes) {
    if (values.size() != 1 && values.size() < nodes) {
      throw entry.problem("has %d values for %d nodes".formatted(values.size(), nodes));
    }
    return values;
  }

  /** A single value serves every node of its line. */
  private static <T> T nth(List<T> values, int index) {
    return values.get(values.size() == 1 ? 0 : index);
  }
}
