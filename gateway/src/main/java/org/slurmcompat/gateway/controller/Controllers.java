package org.slurmcompat.gateway.controller;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.event.Level;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.HostPort;

/** Knows which controller is in charge and what it runs. It asks only while there are requests. */
public final class Controllers {

  private static final Duration TRUSTED_FOR = Duration.ofSeconds(5);

  /** Keeps a stream of requests from becoming a stream of probes while nobody answers. */
  private static final Duration SEARCH_PAUSE = Duration.ofMillis(250);

  private static final Duration REJECTED_PAUSE = Duration.ofSeconds(5);

  /** A busy controller's requests do not also wait for its answer to us. */
  private static final long RECHECK_PATIENCE_MILLIS = 500;

  private final Transport transport;
  private final Supplier<Site> site;
  private final Logger log;
  private final ClusterId cluster;
  private final Supplier<CompletableFuture<List<HostPort>>> candidates;
  private Probe.@Nullable Identity known;
  private CompletableFuture<Target> latest = new CompletableFuture<>();
  private long latestSearch;
  private boolean asking;
  private long askAgainAt = System.nanoTime();
  private String lastLogged = "";

  /** Those that slurm.conf names. */
  public Controllers(Transport transport, Supplier<Site> site, Logger log) {
    this(
        transport,
        site,
        ClusterId.OWN,
        () -> CompletableFuture.completedFuture(ControllerSearch.candidatesOf(site.get())),
        log);
  }

  public Controllers(
      Transport transport,
      Supplier<Site> site,
      ClusterId cluster,
      Supplier<CompletableFuture<List<HostPort>>> candidates,
      Logger log) {
    this.log = log;
    this.cluster = cluster;
    this.candidates = candidates;
    this.transport = transport;
    this.site = site;
  }

  /** Fails with a {@link Failure} if no controller is in charge. */
  public synchronized CompletableFuture<Target> active() {
    if (!asking && System.nanoTime() - askAgainAt >= 0) {
      ask();
    }
    Probe.Identity previous = known;
    return asking && previous != null
        ? latest
            .copy()
            .completeOnTimeout(previous.target(), RECHECK_PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
        : latest.copy();
  }

  /** What is known, without asking. */
  public synchronized Optional<Target> lastKnown() {
    return Optional.ofNullable(known).map(Probe.Identity::target);
  }

  /** Why the last search found none, if it did not. */
  public synchronized Optional<String> lastProblem() {
    return known != null || lastLogged.isEmpty() ? Optional.empty() : Optional.of(lastLogged);
  }

  /** A controller failed to answer: the next request finds out why. */
  public synchronized void doubt(Target target) {
    if (lastKnown().equals(Optional.of(target))) {
      askAgainAt = System.nanoTime();
    }
  }

  /** Asks now, and waits for the answer however long it takes. */
  public synchronized CompletableFuture<Target> afresh() {
    if (!asking) {
      ask();
    }
    return latest.copy();
  }

  /** The site's controllers or key may have changed, so a search under way counts for nothing. */
  public synchronized void forget() {
    known = null;
    lastLogged = "";
    asking = false;
    latest = new CompletableFuture<>();
    latestSearch++;
    askAgainAt = System.nanoTime();
  }

  private void ask() {
    asking = true;
    CompletableFuture<Target> result = new CompletableFuture<>();
    latest = result;
    long search = ++latestSearch;
    Site current = site.get();
    CompletableFuture<Probe.Identity> found =
        known == null
            ? search(current)
            : new Probe(transport, current, cluster, known.target().address())
                .recheck(known)
                .exceptionallyCompose(thrown -> searchAgain(search, current, thrown));
    Futures.whenDone(
        found,
        thrown -> {
          learn(thrown == null ? found.join() : null, thrown, search);
          if (thrown == null) {
            result.complete(found.join().target());
          } else {
            result.completeExceptionally(thrown);
          }
        });
  }

  private synchronized CompletableFuture<Probe.Identity> searchAgain(
      long search, Site current, Throwable thrown) {
    if (search == latestSearch && !Failure.is(thrown, Failure.Kind.TIMEOUT)) {
      known = null;
    }
    return search(current);
  }

  private CompletableFuture<Probe.Identity> search(Site current) {
    return candidates
        .get()
        .thenCompose(all -> ControllerSearch.run(transport, current, cluster, all));
  }

  private synchronized void learn(
      Probe.@Nullable Identity identity, @Nullable Throwable thrown, long search) {
    if (search != latestSearch) {
      return;
    }
    asking = false;
    known = identity;
    Duration pause =
        thrown == null
            ? TRUSTED_FOR
            : Failure.is(thrown, Failure.Kind.REJECTED) ? REJECTED_PAUSE : SEARCH_PAUSE;
    askAgainAt = System.nanoTime() + pause.toNanos();
    String news =
        identity != null
            ? "the controller is " + identity.target()
            : String.valueOf(requireNonNull(thrown).getMessage());
    if (!news.equals(lastLogged)) {
      lastLogged = news;
      log.atLevel(identity != null ? Level.INFO : Level.WARN).log(news);
    }
  }
}
