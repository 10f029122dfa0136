package org.slurmcompat.gateway.nodes;

import io.netty.channel.Channel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Port;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.matrix.conf.NodeAliases;

/**
 * The one socket behind every node's alias, where clients' configuration says that its slurmd is.
 */
public final class NodePort {
  private static final Logger LOG = LoggerFactory.getLogger(NodePort.class);

  private final Transport transport;
  private final Consumer<Channel> accepted;
  private int number;
  private volatile @Nullable Port port;
  private volatile @Nullable String fault;

  public NodePort(Transport transport, Consumer<Channel> accepted) {
    this.transport = transport;
    this.accepted = accepted;
  }

  /** Takes the first of these sockets that is the right one, or else opens it. This blocks. */
  public synchronized void open(InetSocketAddress gateway, List<Integer> inherited) {
    InetAddress host = gateway.getAddress();
    boolean isNeeded = host.isLoopbackAddress() || host.isAnyLocalAddress();
    number = NodeAliases.port(gateway.getPort());
    for (int descriptor : inherited) {
      Port offered = transport.inherit(descriptor, this::accept);
      InetSocketAddress address = offered.address();
      if (isNeeded
          && port == null
          && address.getPort() == number
          && address.getAddress().isAnyLocalAddress()) {
        port = offered;
      } else {
        offered.close();
      }
    }
    if (isNeeded && port == null) {
      bind();
    }
  }

  public Optional<Port> port() {
    return Optional.ofNullable(port);
  }

  /** Why commands must not dial nodes now. It tries for the port again, and so may block. */
  public Optional<String> fault() {
    if (fault != null) {
      retry();
    }
    return Optional.ofNullable(fault);
  }

  /** Fails unless the port is ours: a command would hand its launch to whoever holds it. */
  public CompletableFuture<Void> requireHeld() {
    return fault == null
        ? Futures.done()
        : CompletableFuture.runAsync(
            () ->
                fault()
                    .ifPresent(
                        text -> {
                          throw new Failure(Failure.Kind.FAULT, text);
                        }),
            transport.workers());
  }

  private synchronized void retry() {
    if (fault != null) {
      bind();
      port().ifPresent(Port::accept);
    }
  }

  private void bind() {
    try {
      port = transport.bindAllLoopback(number, this::accept);
      fault = null;
    } catch (CompletionException | IllegalArgumentException e) {
      String text =
          "the gateway cannot relay steps, as it cannot listen on port %d of the nodes' addresses: %s"
              .formatted(number, Transport.reason(e));
      if (!text.equals(fault)) {
        LOG.error(text);
      }
      fault = text;
    }
  }

  private void accept(Channel channel) {
    if (((InetSocketAddress) channel.localAddress()).getAddress().isLoopbackAddress()) {
      accepted.accept(channel);
    } else {
      Channels.close(channel);
    }
  }
}
