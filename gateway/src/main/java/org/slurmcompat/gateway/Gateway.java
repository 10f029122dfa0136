package org.slurmcompat.gateway;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.gateway.accounting.AccountingProtocol;
import org.slurmcompat.gateway.controller.Controllers;
import org.slurmcompat.gateway.forward.Forwarder;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Connections;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.net.Protocol;
import org.slurmcompat.gateway.net.ProtocolChooser;
import org.slurmcompat.gateway.net.Sweeper;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.observe.Metrics;
import org.slurmcompat.gateway.observe.RefusalLog;
import org.slurmcompat.gateway.observe.Status;
import org.slurmcompat.gateway.observe.StatusProtocol;
import org.slurmcompat.gateway.observe.Usage;
import org.slurmcompat.gateway.request.ConfigService;
import org.slurmcompat.gateway.request.ControllerProtocol;
import org.slurmcompat.gateway.request.Core;
import org.slurmcompat.gateway.request.Service;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.gateway.steps.Steps;
import org.slurmcompat.matrix.HostPort;

/** A running daemon. */
public final class Gateway implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Gateway.class);

  private final Settings settings;
  private final UsedCredentials usedCredentials;
  private final AtomicReference<Site> site;
  private final Core core;
  private final Forwarder forwarder;
  private final Steps steps;
  private final Instant started = Instant.now().truncatedTo(ChronoUnit.SECONDS);
  private @Nullable Channel listener;
  private @Nullable Metrics metrics;

  private Gateway(Settings settings, UsedCredentials usedCredentials, Site loaded) {
    this.settings = settings;
    this.usedCredentials = usedCredentials;
    this.site = new AtomicReference<>(loaded);
    Supplier<Site> current = () -> requireNonNull(site.get());
    Limits limits = settings.limits();
    Transport transport = new Transport();
    Usage usage = new Usage();
    core =
        new Core(
            current,
            limits,
            transport,
            new Connections(limits),
            new Budget(
                Math.min(limits.bufferedBytes(), Runtime.getRuntime().maxMemory() / 2),
                new Sweeper()::freed),
            new Controllers(transport, current),
            usage,
            new RefusalLog(usage, Clock.systemUTC(), LOG::warn));
    forwarder = new Forwarder(core);
    steps = new Steps(core, forwarder, settings.pmixVersion());
  }

  /**
   * Returns when it listens. A controller that is down is logged, and looked for again with each
   * request; any other fault is an exception whose message names the cause in one line.
   */
  public static Gateway start(Settings settings) throws IOException, InterruptedException {
    UsedCredentials usedCredentials = UsedCredentials.open(settings.stateDirectory());
    Closeable opened = usedCredentials;
    try {
      Gateway gateway =
          new Gateway(
              settings, usedCredentials, Site.load(settings.files(), usedCredentials.cache()));
      opened = gateway;
      gateway.open();
      return gateway;
    } catch (IOException | InterruptedException | RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  private void open() throws IOException, InterruptedException {
    List<Service> services =
        List.of(new ConfigService(core.transport(), steps::dynamicNodes), steps, forwarder);
    List<Protocol> protocols =
        List.of(
            new StatusProtocol(this::status),
            new AccountingProtocol(core),
            new ControllerProtocol(core, services));
    Layouts.shipped();
    usedCredentials.awaitReady();
    if (settings.metricsPort() != null) {
      metrics = new Metrics(settings.metricsPort(), core.usage(), this::load, this::status);
    }
    listener =
        listen(
            channel -> {
              core.connections().accept(channel);
              channel.pipeline().addLast(new ProtocolChooser(protocols));
            });
    steps.listen(address());
    LOG.info("listening on {}", Transport.describe(address()));
    announce();
  }

  private Channel listen(Consumer<Channel> accepted) throws IOException {
    Integer inherited = settings.inheritedSocket();
    HostPort given = settings.listen();
    try {
      return inherited != null
          ? core.transport().inherit(inherited, accepted).join()
          : core.transport()
              .listen(
                  new InetSocketAddress(InetAddress.getByName(given.host()), given.port()),
                  accepted)
              .join();
    } catch (CompletionException | UnknownHostException e) {
      throw new IOException(
          "cannot listen on %s: %s"
              .formatted(inherited != null ? "the inherited socket" : given, Transport.reason(e)),
          e);
    }
  }

  private void announce() {
    core.site().get().unsupported().forEach(LOG::warn);
    // The search logs what it finds.
    Futures.whenDone(core.controllers().active(), unused -> {});
  }

  public InetSocketAddress address() {
    return (InetSocketAddress) requireNonNull(listener).localAddress();
  }

  public OptionalInt metricsPort() {
    return metrics == null ? OptionalInt.empty() : OptionalInt.of(metrics.port());
  }

  /** Reads the configuration and the keys again, and keeps the old ones if either is bad. */
  public synchronized void reload() {
    try {
      site.set(Site.load(settings.files(), usedCredentials.cache()));
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      LOG.error("not reloaded, the old configuration and key stay: {}", e.getMessage());
      return;
    }
    core.controllers().forget();
    forwarder.cache().clear();
    steps.listen(address());
    LOG.info("reloaded the configuration and the key");
    announce();
  }

  /** Accepts no more connections, and waits for the open ones to end. */
  public void drain(Duration deadline) throws InterruptedException {
    core.transport().stopListening(requireNonNull(listener));
    LOG.info("stopping; {} connections are open", core.connections().open());
    if (!core.connections().awaitNone(deadline)) {
      LOG.warn(
          "cutting {} connections that outlasted {} s",
          core.connections().open(),
          deadline.toSeconds());
    }
  }

  private Status.Load load() {
    return new Status.Load(
        core.connections().open(),
        core.budget().used(),
        core.site().get().authenticator().rememberedCredentials(),
        forwarder.cache().bytes(),
        forwarder.cache().hits());
  }

  private CompletableFuture<Status> status() {
    return core.controllers()
        .active()
        .handleAsync(
            (target, thrown) ->
                new Status(
                    Status.FORMAT,
                    started.toString(),
                    thrown == null ? Transport.describe(target.address()) : null,
                    thrown == null ? target.version().toString() : null,
                    thrown == null ? null : Futures.cause(thrown).getMessage(),
                    load(),
                    core.usage().clients()),
            core.transport().lookups());
  }

  @Override
  public void close() throws IOException {
    if (metrics != null) {
      metrics.close();
    }
    steps.close();
    core.transport().close();
    usedCredentials.close();
  }
}
