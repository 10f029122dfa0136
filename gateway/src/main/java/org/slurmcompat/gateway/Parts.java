package org.slurmcompat.gateway;

import io.netty.channel.Channel;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slurmcompat.gateway.accounting.AccountingProtocol;
import org.slurmcompat.gateway.accounting.ClusterQuery;
import org.slurmcompat.gateway.accounting.DaemonReleases;
import org.slurmcompat.gateway.callbacks.Adoption;
import org.slurmcompat.gateway.callbacks.Carrier;
import org.slurmcompat.gateway.callbacks.Messenger;
import org.slurmcompat.gateway.clusters.ClusterAliases;
import org.slurmcompat.gateway.clusters.ClusterDirectory;
import org.slurmcompat.gateway.clusters.Entrances;
import org.slurmcompat.gateway.clusters.ForeignAllocations;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.controller.Controllers;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.forward.ConfigService;
import org.slurmcompat.gateway.forward.OtherClusterDoor;
import org.slurmcompat.gateway.launch.NodeDoor;
import org.slurmcompat.gateway.launch.NodeOwners;
import org.slurmcompat.gateway.launch.OwnJobs;
import org.slurmcompat.gateway.launch.PmixVersion;
import org.slurmcompat.gateway.ledger.FollowUps;
import org.slurmcompat.gateway.ledger.Ledger;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Connected;
import org.slurmcompat.gateway.net.Connections;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.net.Listeners;
import org.slurmcompat.gateway.net.Protocol;
import org.slurmcompat.gateway.net.ProtocolChooser;
import org.slurmcompat.gateway.net.Sweeper;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.nodes.NodeDirectory;
import org.slurmcompat.gateway.nodes.NodePort;
import org.slurmcompat.gateway.observe.Health;
import org.slurmcompat.gateway.observe.RefusalLog;
import org.slurmcompat.gateway.observe.Status;
import org.slurmcompat.gateway.observe.StatusProtocol;
import org.slurmcompat.gateway.observe.Usage;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.gateway.pipeline.Door;
import org.slurmcompat.gateway.pipeline.Emulator;
import org.slurmcompat.gateway.pipeline.Pipeline;
import org.slurmcompat.gateway.pipeline.Refusals;
import org.slurmcompat.gateway.site.Site;

/** The parts that serve requests, put together. */
final class Parts implements Closeable {
  /** A quarter of them may be one user's. A step holds one for each node. */
  private static final int RELAYED_CONNECTIONS = 65_536;

  final Core core;
  final Controllers controllers;
  final Health health = new Health();
  final AccountingProtocol accounting;
  final NodePort nodePort;
  final Carrier carrier;
  final Adoption adoption;
  final ClusterDirectory directory;
  final Entrances entrances;
  final Clusters clusters;
  private final NodeDoor nodeDoor;
  private final Ledger ledger;
  private final List<Protocol> protocols;
  private final Instant started = Instant.now().truncatedTo(ChronoUnit.SECONDS);

  Parts(Settings settings, Transport transport, Supplier<Site> site, Logger log)
      throws IOException {
    Limits limits = settings.limits();
    Usage usage = new Usage();
    Controllers known = new Controllers(transport, site, log);
    controllers = known;
    core =
        new Core(
            site,
            limits,
            transport,
            new Connections(limits.connections(), limits.idle()),
            new Connections(RELAYED_CONNECTIONS, limits.idle()),
            new Budget(
                Math.min(limits.bufferedBytes(), Runtime.getRuntime().maxMemory() / 2),
                new Sweeper()::freed),
            usage,
            new Refusals(
                new RefusalLog(usage, Clock.systemUTC(), log::warn),
                health,
                () -> known.lastKnown().map(Target::release)));
    NodeDirectory nodes = new NodeDirectory(core, controllers);
    nodes.load(site.get().config());
    DaemonReleases releases = new DaemonReleases();
    directory = new ClusterDirectory(site, new ClusterQuery(core, releases)::ask);
    nodePort = new NodePort(transport, this::acceptAtAlias);
    entrances = new Entrances(core, directory, nodePort, this::acceptForOther);
    ForeignAllocations foreignAllocations = new ForeignAllocations(entrances, nodes);
    Listeners listeners = new Listeners(transport);
    ledger = new Ledger(settings.state().path());
    FollowUps followUps =
        new FollowUps(
            core,
            cluster -> find(cluster).thenCompose(found -> found.controllers.active()),
            ledger);
    carrier =
        new Carrier(
            core,
            listeners,
            cluster -> find(cluster).thenApply(found -> found.nodes),
            foreignAllocations,
            ledger,
            followUps);
    adoption = new Adoption(carrier);
    NodeOwners owners = new NodeOwners(nodes, directory, ledger);
    nodeDoor =
        new NodeDoor(
            core,
            owners,
            cluster -> find(cluster).thenApply(found -> found.nodeService),
            new Messenger(core, listeners));
    Emulator emulator = new Emulator();
    clusters =
        new Clusters(
            new ClusterParts.Shared(
                core,
                carrier,
                nodePort,
                directory,
                entrances,
                foreignAllocations,
                emulator,
                new ConfigService(transport, owners::furtherNames),
                new OwnJobs(settings.state().path()),
                new PmixVersion(settings.pmixVersion(), site),
                this::find),
            controllers,
            nodes);
    accounting =
        new AccountingProtocol(core, emulator, releases, directory, entrances, this::clearCaches);
    protocols =
        List.of(
            new StatusProtocol(
                this::status, peer -> !site.get().isPersonal() || Connected.isOwn(peer)),
            accounting,
            clusters.own.door);
    health.watch(nodePort::fault);
    health.watch(transport.descriptors()::shortage);
    health.watch(this::lackOfConnections);
  }

  /** Serves a connection to the gateway's own port. */
  void accept(Channel channel) {
    core.clients().accept(channel);
    channel.pipeline().addLast(new ProtocolChooser(protocols));
  }

  private void acceptAtAlias(Channel channel) {
    if (ClusterAliases.contains(((InetSocketAddress) channel.localAddress()).getAddress())) {
      entrances.accept(channel);
    } else {
      nodeDoor.accept(channel);
    }
  }

  private void acceptForOther(Channel channel, Supplier<CompletableFuture<String>> name) {
    core.clients().accept(channel);
    Door door =
        new OtherClusterDoor(
            () ->
                name.get()
                    .thenCompose(other -> find(new ClusterId(other)))
                    .thenApply(found -> found.door));
    Pipeline.serve(core, core.clients(), door, channel);
  }

  private CompletableFuture<ClusterParts> find(ClusterId cluster) {
    return clusters.find(cluster);
  }

  private void clearCaches() {
    clusters.all().forEach(cluster -> cluster.cache.clear());
  }

  /** The site's configuration or keys have been read again. */
  void reloaded() {
    clusters.all().forEach(cluster -> cluster.controllers.forget());
    clearCaches();
    clusters.own.nodes.load(core.site().get().config());
  }

  int openConnections() {
    return core.clients().open() + core.relayed().open();
  }

  private Optional<String> lackOfConnections() {
    return core.clients().isFull()
        ? Optional.of(
            "the gateway serves all %d connections that its --max-connections allows"
                .formatted(core.limits().connections()))
        : Optional.empty();
  }

  Status.Load load() {
    return new Status.Load(
        core.clients().open(),
        core.budget().used(),
        core.site().get().authenticator().rememberedCredentials(),
        clusters.all().mapToLong(cluster -> cluster.cache.bytes()).sum(),
        clusters.all().mapToLong(cluster -> cluster.cache.hits()).sum(),
        carrier.count());
  }

  CompletableFuture<Status> status() {
    CompletableFuture<Target> active = controllers.active();
    return directory
        .recent()
        .thenCompose(known -> active)
        .handleAsync(
            (target, thrown) ->
                new Status(
                    Status.FORMAT,
                    started.toString(),
                    thrown == null ? Transport.describe(target.address()) : null,
                    thrown == null ? target.version().toString() : null,
                    thrown == null ? null : Futures.cause(thrown).getMessage(),
                    health.faults(),
                    load(),
                    core.usage().clients(),
                    clusters.status()),
            core.transport().lookups());
  }

  @Override
  public void close() throws IOException {
    adoption.close();
    carrier.close();
    ledger.close();
  }
}
