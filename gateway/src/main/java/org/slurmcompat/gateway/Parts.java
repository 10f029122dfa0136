package org.slurmcompat.gateway;

import io.netty.channel.Channel;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.gateway.accounting.AccountingProtocol;
import org.slurmcompat.gateway.callbacks.Adoption;
import org.slurmcompat.gateway.callbacks.Carrier;
import org.slurmcompat.gateway.callbacks.Messenger;
import org.slurmcompat.gateway.controller.Controllers;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.forward.ConfigService;
import org.slurmcompat.gateway.forward.ControllerDoor;
import org.slurmcompat.gateway.forward.Delivery;
import org.slurmcompat.gateway.forward.Forwarder;
import org.slurmcompat.gateway.forward.ListingCache;
import org.slurmcompat.gateway.forward.Service;
import org.slurmcompat.gateway.forward.Tokens;
import org.slurmcompat.gateway.launch.Grants;
import org.slurmcompat.gateway.launch.NodeDoor;
import org.slurmcompat.gateway.launch.NodeRequests;
import org.slurmcompat.gateway.launch.OwnJobs;
import org.slurmcompat.gateway.launch.PmixVersion;
import org.slurmcompat.gateway.launch.StepService;
import org.slurmcompat.gateway.launch.WaitingCommands;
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
import org.slurmcompat.gateway.pipeline.Emulator;
import org.slurmcompat.gateway.pipeline.Refusals;
import org.slurmcompat.gateway.site.Site;

/** The parts that serve requests, put together. */
final class Parts implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Parts.class);

  /** A quarter of them may be one user's. A step holds one for each node. */
  private static final int RELAYED_CONNECTIONS = 65_536;

  final Core core;
  final Controllers controllers;
  final Health health = new Health();
  final AccountingProtocol accounting;
  final NodePort nodePort;
  final Carrier carrier;
  final Adoption adoption;
  private final NodeDirectory nodes;
  private final ListingCache cache;
  private final Ledger ledger;
  private final List<Protocol> protocols;
  private final Instant started = Instant.now().truncatedTo(ChronoUnit.SECONDS);

  Parts(Settings settings, Transport transport, Supplier<Site> site) throws IOException {
    Limits limits = settings.limits();
    Usage usage = new Usage();
    Controllers known = new Controllers(transport, site);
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
                new RefusalLog(usage, Clock.systemUTC(), LOG::warn),
                health,
                () -> known.lastKnown().map(Target::release)));
    nodes = new NodeDirectory(core, controllers);
    nodes.load(site.get().config());

    OwnJobs ownJobs = new OwnJobs(settings.state().path());
    Listeners listeners = new Listeners(transport);
    ledger = new Ledger(settings.state().path());
    carrier = new Carrier(core, listeners, nodes, ledger, new FollowUps(core, controllers, ledger));
    adoption = new Adoption(carrier);
    NodeRequests requests =
        new NodeRequests(carrier, new PmixVersion(settings.pmixVersion(), site));
    nodePort =
        new NodePort(
            transport,
            new NodeDoor(core, controllers, nodes, requests, new Messenger(core, listeners))
                ::accept);

    Emulator emulator = new Emulator();
    Delivery delivery = new Delivery(transport, controllers);
    cache = new ListingCache(delivery, limits.cacheBytes());
    WaitingCommands waiting = new WaitingCommands(carrier, transport.workers());
    Service service =
        new StepService(
            new Forwarder(transport, delivery, emulator, cache),
            nodes,
            nodePort,
            new Grants(transport, delivery, waiting, nodes, ownJobs),
            waiting);
    accounting = new AccountingProtocol(core, emulator, cache::clear);
    protocols =
        List.of(
            new StatusProtocol(
                this::status, peer -> !site.get().isPersonal() || Connected.isOwn(peer)),
            accounting,
            new ControllerDoor(
                core,
                new Tokens(transport, controllers),
                new ConfigService(transport, nodes::dynamicNodes),
                delivery,
                service,
                cache));

    health.watch(nodePort::fault);
    health.watch(transport.descriptors()::shortage);
    health.watch(this::lackOfConnections);
  }

  /** Serves a connection to the gateway's own port. */
  void accept(Channel channel) {
    core.clients().accept(channel);
    channel.pipeline().addLast(new ProtocolChooser(protocols));
  }

  /** The site's configuration or keys have been read again. */
  void reloaded() {
    controllers.forget();
    cache.clear();
    nodes.load(core.site().get().config());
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
        cache.bytes(),
        cache.hits(),
        carrier.count());
  }

  CompletableFuture<Status> status() {
    return controllers
        .active()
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
                    core.usage().clients()),
            core.transport().lookups());
  }

  @Override
  public void close() throws IOException {
    adoption.close();
    carrier.close();
    ledger.close();
  }
}
