package org.slurmcompat.gateway.steps;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.net.InetSocketAddress;
import java.util.HashMap;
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

  /** Starts over with the site's nodes, in the order in which clients' files number them. */
  synchronized void open(int gatewayPort, List<Node> nodes) {
    close();
    port = NodeAliases.port(gatewayPort);
    aliases = new NodeAliases();
    fault = null;
    nodes.forEach(node -> listen(node.name()));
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

  synchronized void close() {
    listeners.values().stream()
        .map(Channel::close)
        .toList()
        .forEach(ChannelFuture::awaitUninterruptibly);
    listeners.clear();
    dynamic.clear();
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
