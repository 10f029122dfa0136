package org.slurmcompat.gateway.nodes;

import java.net.InetAddress;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.conf.Node;
import org.slurmcompat.matrix.conf.NodeAliases;

/**
 * Which node each alias stands for: those of slurm.conf, and then dynamic nodes and those of other
 * clusters as they appear.
 */
final class NodeNames {
  private final NodeAliases aliases = new NodeAliases();
  private final Map<String, String> byAlias = new HashMap<>();
  private final Map<String, HostPort> configured = new HashMap<>();
  private final Set<String> dynamic = new LinkedHashSet<>();

  NodeNames(List<Node> nodes) {
    for (Node node : nodes) {
      byAlias.put(aliases.addressOf(node.name()), node.name());
      configured.put(node.name(), node.address());
    }
  }

  synchronized Optional<String> at(InetAddress alias) {
    return Optional.ofNullable(byAlias.get(alias.getHostAddress()));
  }

  Optional<HostPort> configuredAddress(String name) {
    return Optional.ofNullable(configured.get(name));
  }

  synchronized String add(String name) {
    if (!configured.containsKey(name) && dynamic.add(name)) {
      byAlias.put(aliases.addressOf(name), name);
    }
    return aliases.addressOf(name);
  }

  synchronized List<String> dynamic() {
    return List.copyOf(dynamic);
  }
}
