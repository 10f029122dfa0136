package org.slurmcompat.gateway.steps;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.matrix.conf.Node;
import org.slurmcompat.matrix.conf.NodeAliases;

/** Listens on each node's alias, where clients' configuration says that its slurmd is. */
final class NodePorts {
  private static final Logger LOG = LoggerFactory.getLogger(NodePorts.class);

  private final Transport transport;
  private final BiConsumer<String, Channel> accepted;
  private final Map<String, Channel> listeners = new HashMap<>();
  private final Set<String> dynamic = new LinkedHashSet<>();
  private NodeAliases aliases = new NodeAliases();
  private int port;
  private volatile @Nullable String fault;

  NodePorts(Transport transport, BiConsumer<String, Channel> accepted) {
    this.transport = transport;
    this.accepted = accepted;
  }

  /**
   * Starts over with the site's nodes, in the order in which clients' files number them. A node
   * whose alias stays is listened for without a gap.
   */
  synchronized void open(int gatewayPort, List<Node> nodes) {
    port = NodeAliases.port(gatewayPort);
    aliases = new NodeAliases();
    fault = null;
    dynamic.clear();
    Map<String, String> wanted = new LinkedHashMap<>();
    nodes.forEach(node -> wanted.put(node.name(), aliases.addressOf(node.name())));
    for (String node : List.copyOf(listeners.keySet())) {
      Channel listener = requireNonNull(listeners.get(node));
      String alias = ((InetSocketAddress) listener.localAddress()).getAddress().getHostAddress();
      if (!alias.equals(wanted.get(node))) {
        listeners.remove(node);
        listener.close().awaitUninterruptibly();
      }
    }
    wanted.keySet().forEach(this::listen);
  }

  /** Adds those of the controller's nodes that are new. */
  synchronized void add(List<String> nodes) {
    for (String node : nodes) {
      if (!listeners.containsKey(node) && fault == null) {
        listen(node);
        dynamic.add(node);
      }
    }
  }

  synchronized List<String> dynamicNodes() {
    return List.copyOf(dynamic);
  }

  /** A command would hand its launch to whoever holds the port in our place. */
  void requireOpen() {
    String known = fault;
    if (known != null) {
      throw new Refusal(known);
    }
  }

  private void listen(String node) {
    if (fault != null || listeners.containsKey(node)) {
      return;
    }
    String alias = aliases.addressOf(node);
    try {
      listeners.put(
          node,
          transport
              .listen(new InetSocketAddress(alias, port), channel -> accepted.accept(node, channel))
              .join());
    } catch (CompletionException | IllegalArgumentException e) {
      fault =
          "the gateway cannot relay steps, as it cannot listen on %s:%d: %s"
              .formatted(alias, port, Transport.reason(e));
      LOG.error(fault);
    }
  }
}
