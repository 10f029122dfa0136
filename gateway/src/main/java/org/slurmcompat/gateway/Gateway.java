package org.slurmcompat.gateway;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.gateway.clusters.ClusterDirectory;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.lifecycle.Predecessor;
import org.slurmcompat.gateway.lifecycle.Sockets;
import org.slurmcompat.gateway.lifecycle.Successors;
import org.slurmcompat.gateway.lifecycle.UsedCredentials;
import org.slurmcompat.gateway.mock.MockSite;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.net.UnixSockets;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.SlurmVersion;

/** A running daemon. */
public final class Gateway implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Gateway.class);

  private final Settings settings;
  private final UsedCredentials usedCredentials;
  private final AtomicReference<Site> site;
  private final Transport transport;
  private final Parts parts;
  private final Front front;
  private final Tenure tenure;

  private Gateway(Settings settings, Transport transport) throws IOException {
    this.settings = settings;
    this.transport = transport;
    usedCredentials = new UsedCredentials(settings.state());
    AtomicReference<Site> current =
        new AtomicReference<>(Site.load(settings.files(), usedCredentials.cache()));
    site = current;
    parts = new Parts(settings, transport, () -> requireNonNull(current.get()), LOG);
    parts.health.watch(usedCredentials::fault);
    front = new Front(settings, parts, usedCredentials);
    tenure = new Tenure(parts, front, settings.carry());
  }

  /**
   * Returns when it listens. A controller that is down is logged, and looked for again with each
   * request; any other fault is an exception whose message names the cause in one line.
   */
  public static Gateway start(Settings settings) throws IOException, InterruptedException {
    Transport transport = new Transport();
    Closeable opened = transport::close;
    try {
      Gateway gateway = new Gateway(settings, transport);
      opened = gateway;
      gateway.open();
      return gateway;
    } catch (IOException | InterruptedException | RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  /** A running gateway is disturbed last, when all else that can fail has not. */
  private void open() throws IOException, InterruptedException {
    if (!settings.manager().sockets().isEmpty() || settings.manager().notifySocket() != null) {
      UnixSockets.requireNativeLibrary("running under a service manager");
    }
    if (settings.takesOver()) {
      UnixSockets.requireNativeLibrary("--take-over");
    }
    // The search mostly waits, and so goes on beside the rest of the start.
    CompletableFuture<Boolean> searched =
        parts.controllers.active().handle((target, thrown) -> true);
    Layouts.shipped();
    if (settings.takesOver() || settings.warmUpRounds() > 0) {
      // The warm-up needs the cluster's release, and a running gateway serves meanwhile.
      searched.completeOnTimeout(false, 2, TimeUnit.SECONDS).join();
      warmUp();
    }
    Path state = settings.state().path();
    Optional<Predecessor> predecessor =
        UnixSockets.areAvailable()
            ? Predecessor.ask(transport, state, settings.takesOver())
            : Optional.empty();
    try {
      front.open(predecessor.map(Predecessor::sockets).orElse(Sockets.NONE));
      Successors.await(transport, state, tenure);
      predecessor.ifPresent(Predecessor::relieve);
    } catch (IOException | RuntimeException e) {
      front.closePorts();
      front.close();
      throw e;
    } finally {
      predecessor.ifPresent(Predecessor::close);
    }
    LOG.info("listening on {}", Transport.describe(address()));
    settings.manager().ready(transport);
    announce();
  }

  /** Real commands are only slower if this fails. */
  private void warmUp() throws InterruptedException {
    SlurmVersion cluster =
        parts.controllers.lastKnown().map(Target::version).orElse(MockSite.SOME_VERSION);
    try {
      WarmUp.run(transport, settings, cluster);
    } catch (IOException | CompletionException e) {
      LOG.warn("the first commands will be slower, as the warm-up failed: {}", e.getMessage());
    }
  }

  private void announce() {
    parts.core.site().get().unsupported().forEach(LOG::warn);
    // The search logs what it finds.
    Futures.whenDone(parts.controllers.active(), unused -> {});
  }

  public InetSocketAddress address() {
    return front.address();
  }

  public OptionalInt metricsPort() {
    return front.metricsPort();
  }

  /** Whether a stop would concern any salloc, srun or sacctmgr. */
  public boolean carriesCommands() {
    return parts.carrier.count() > 0 || parts.accounting.hasSessions();
  }

  /** The host list of each other cluster, as far as it has heard of them. */
  public List<String> otherNodes() {
    return parts.directory.others().stream().map(ClusterDirectory.Entry::nodes).toList();
  }

  /** How many requests it has taken and not refused. */
  public long servedRequests() {
    return parts.core.usage().clients().stream()
        .mapToLong(client -> client.requests() - client.refused())
        .sum();
  }

  /** Reads the configuration and the keys again, and keeps the old ones if either is bad. */
  public synchronized void reload() {
    try {
      Site loaded = Site.load(settings.files(), usedCredentials.cache());
      loaded.config().nodes();
      site.set(loaded);
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      LOG.error("not reloaded, the old configuration and key stay: {}", e.getMessage());
      return;
    }
    parts.reloaded();
    LOG.info("reloaded the configuration and the key");
    announce();
  }

  /** Begins to stop. What is in flight gets this long, unless another gateway takes over. */
  public void stop(Duration drain) {
    tenure.stop(drain);
  }

  /** Whether it has been told to stop, and no other has taken over since. */
  public boolean isStopping() {
    return tenure.isStopping();
  }

  /** Returns when it has been stopped or replaced, and has finished what it could. */
  public void awaitEnd() throws InterruptedException {
    tenure.awaitEnd();
  }

  /** Ends it at once, and leaves what it carries to the next gateway. */
  @Override
  public void close() throws IOException {
    try (parts;
        front) {
      transport.close();
    }
  }
}
