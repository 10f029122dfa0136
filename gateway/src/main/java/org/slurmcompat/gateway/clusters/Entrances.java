package org.slurmcompat.gateway.clusters;

import io.netty.channel.Channel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Port;
import org.slurmcompat.gateway.nodes.NodePort;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.NodeAliases;

/**
 * Where a command reaches each cluster through the gateway. A command dials the controller that a
 * cluster's record names, in the protocol that it names, so the gateway puts itself there.
 */
public final class Entrances {
  /** Serves a connection that is meant for the cluster which it will find. */
  public interface Server {
    void serve(Channel channel, Supplier<CompletableFuture<String>> cluster);
  }

  private final Core core;
  private final ClusterDirectory directory;
  private final NodePort nodePort;
  private final Server server;
  private final ClusterAliases aliases = new ClusterAliases();
  private final Map<String, Port> forOtherHosts = new HashMap<>();
  private volatile InetSocketAddress gateway = new InetSocketAddress(0);

  public Entrances(Core core, ClusterDirectory directory, NodePort nodePort, Server server) {
    this.core = core;
    this.directory = directory;
    this.nodePort = nodePort;
    this.server = server;
  }

  public void open(InetSocketAddress ownPort) {
    gateway = ownPort;
  }

  /** Takes a connection to a cluster's alias. */
  public void accept(Channel channel) {
    InetAddress alias = ((InetSocketAddress) channel.localAddress()).getAddress();
    server.serve(channel, () -> behind(alias));
  }

  /** An earlier process may have given the alias out. */
  private CompletableFuture<String> behind(InetAddress alias) {
    return (aliases.at(alias).isPresent() ? Futures.done() : directory.fresh())
        .thenApply(
            asked -> {
              directory.others().forEach(entry -> aliases.addressOf(entry.name()));
              return aliases
                  .at(alias)
                  .orElseThrow(
                      () ->
                          new Refusal(
                              "slurmdbd names no cluster for which %s stands"
                                  .formatted(alias.getHostAddress())));
            });
  }

  /** Rewrites a record for the command on this connection. This blocks. */
  public ClusterId putIn(Struct record, Channel client, Release release) {
    return putIn(record, ((InetSocketAddress) client.localAddress()).getAddress(), release);
  }

  /** The same for a command that has reached the gateway at this address. */
  public ClusterId putIn(Struct record, InetAddress reached, Release release) {
    ClusterDirectory.Entry entry = ClusterDirectory.Entry.of(record);
    ClusterId cluster = ClusterId.named(entry.name(), core.site().get().config());
    if (entry.controller().isPresent()) {
      HostPort entrance = cluster.isOwn() ? own(reached) : other(entry.name(), reached);
      record
          .set("control_host", entrance.host())
          .set("control_port", entrance.port())
          .set("rpc_version", release.protocol());
    }
    return cluster;
  }

  private HostPort own(InetAddress reached) {
    InetAddress host = gateway.getAddress();
    String reachedText = reached.isLoopbackAddress() ? "127.0.0.1" : reached.getHostAddress();
    return new HostPort(
        host.isAnyLocalAddress() ? reachedText : host.getHostAddress(), gateway.getPort());
  }

  private HostPort other(String name, InetAddress reached) {
    if (!reached.isLoopbackAddress()) {
      return new HostPort(reached.getHostAddress(), portFor(name).address().getPort());
    }
    // A command would hand its request to whoever holds the port.
    nodePort
        .fault()
        .ifPresent(
            text -> {
              throw new Failure(Failure.Kind.FAULT, text);
            });
    return new HostPort(aliases.addressOf(name), aliasPort());
  }

  int aliasPort() {
    return NodeAliases.port(gateway.getPort());
  }

  /** Another host cannot dial an alias. */
  private synchronized Port portFor(String name) {
    return forOtherHosts.computeIfAbsent(
        name,
        unused -> {
          Port port =
              core.transport()
                  .bind(
                      new InetSocketAddress(gateway.getAddress(), 0),
                      channel ->
                          server.serve(channel, () -> CompletableFuture.completedFuture(name)));
          port.accept();
          return port;
        });
  }

  public synchronized void closePorts() {
    forOtherHosts.values().forEach(Port::close);
    forOtherHosts.clear();
  }
}
