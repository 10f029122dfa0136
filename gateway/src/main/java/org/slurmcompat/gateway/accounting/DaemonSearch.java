package org.slurmcompat.gateway.accounting;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.emulation.AccountingResult;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.SiteConfig;

/**
 * Opens a connection to slurmdbd or its backup for one client. slurmdbd negotiates nothing, so this
 * tries releases until one is accepted, and then asks the daemon which it runs.
 */
final class DaemonSearch {
  /** Every daemon accepts its own release and at least the two before. */
  private static final int NARROWEST_WINDOW = 3;

  private static final int MAX_ANSWER_BYTES = 64 * 1024;

  private final Core core;
  private final DaemonReleases releases;
  private final Opening opening;
  private final List<String> failures = new ArrayList<>();

  DaemonSearch(Core core, DaemonReleases releases, Opening opening) {
    this.core = core;
    this.releases = releases;
    this.opening = opening;
  }

  CompletableFuture<Daemon> run() {
    SiteConfig.Accounting accounting =
        opening
            .site()
            .config()
            .accounting()
            .orElseThrow(() -> new Refusal("this cluster has no slurmdbd"));
    return first(accounting.servers().iterator());
  }

  private CompletableFuture<Daemon> first(Iterator<HostPort> servers) {
    if (!servers.hasNext()) {
      throw new Failure(
          Failure.Kind.UNREACHABLE, "no slurmdbd answers: " + String.join("; ", failures));
    }
    HostPort server = servers.next();
    return tryEach(server, guesses(server).iterator())
        .exceptionallyCompose(
            thrown -> {
              if (!(Futures.cause(thrown) instanceof Failure failure)
                  || failure.kind() == Failure.Kind.FAULT) {
                return CompletableFuture.failedFuture(thrown);
              }
              failures.add(server + ": " + failure.getMessage());
              return first(servers);
            });
  }

  private Set<Release> guesses(HostPort server) {
    Set<Release> guesses = new LinkedHashSet<>();
    releases.of(server).map(this::spokenWith).ifPresent(guesses::add);
    guesses.add(opening.release());
    Release[] all = Release.values();
    for (int i = all.length - 1; i > 0; i -= NARROWEST_WINDOW) {
      // An opening before 22.05 holds no hash, and a daemon that reads it may still block it.
      if (all[i].isBefore(Release.V22_05)) {
        guesses.add(Release.V22_05);
      }
      guesses.add(all[i]);
    }
    guesses.add(Release.oldest());
    return guesses;
  }

  private Release spokenWith(Release daemon) {
    return daemon.accepts(opening.release()) ? opening.release() : daemon;
  }

  private CompletableFuture<Daemon> tryEach(HostPort server, Iterator<Release> guesses) {
    if (!guesses.hasNext()) {
      throw new Failure(
          Failure.Kind.UNREACHABLE,
          "it rejects the credential, or runs a release outside %s to %s"
              .formatted(Release.oldest(), Release.newest()));
    }
    return open(server, guesses.next())
        .thenCompose(
            opened ->
                opened
                    .map(daemon -> best(server, daemon))
                    .orElseGet(() -> tryEach(server, guesses)));
  }

  /** An older protocol than the daemon's own works, but would refuse what the daemon can do. */
  private CompletableFuture<Daemon> best(HostPort server, Daemon daemon) {
    boolean isKnown =
        releases.isFresh(server) && releases.of(server).equals(Optional.of(daemon.spoken()));
    if (isKnown || daemon.spoken() == opening.release()) {
      return CompletableFuture.completedFuture(daemon);
    }
    return inTime(daemon.link(), releaseOf(daemon))
        .thenCompose(
            release -> {
              releases.saw(server, release);
              Release spoken = spokenWith(release);
              if (spoken == daemon.spoken()) {
                return CompletableFuture.completedFuture(daemon);
              }
              daemon.link().close();
              return open(server, spoken)
                  .thenApply(
                      again ->
                          again.orElseThrow(
                              () ->
                                  new Failure(
                                      Failure.Kind.UNREACHABLE,
                                      "it runs %s and rejects %s".formatted(release, spoken))));
            });
  }

  private static CompletableFuture<Release> releaseOf(Daemon daemon) {
    Message question = new Message("DBD_GET_CONFIG", new Struct());
    return daemon
        .ask(Body.of(question, daemon.spoken()), DaemonSearch::admitSmall)
        .thenApply(
            reply ->
                Body.of(daemon.headerOf(reply), reply.body())
                    .decode()
                    .body()
                    .structs("settings")
                    .stream()
                    .filter(pair -> "SLURMDBD_VERSION".equals(pair.text("name")))
                    .flatMap(pair -> releasesNamed(String.valueOf(pair.text("value"))))
                    .findFirst()
                    // From 26.05 the answer names no version.
                    .orElse(daemon.spoken()));
  }

  private static Stream<Release> releasesNamed(String version) {
    return Stream.of(Release.values()).filter(release -> version.startsWith(release + "."));
  }

  /** Empty if the daemon cannot read an opening in this release, or rejects its credential. */
  private CompletableFuture<Optional<Daemon>> open(HostPort server, Release spoken) {
    return CompletableFuture.supplyAsync(() -> resolve(server), core.transport().lookups())
        .thenCompose(core.transport()::connect)
        .thenCompose(
            channel -> {
              Link link = Link.toDaemon(channel, opening.site().messageTimeout());
              return inTime(link, Futures.attempt(() -> greet(link, spoken)));
            });
  }

  private CompletableFuture<Optional<Daemon>> greet(Link link, Release spoken) throws AuthFailure {
    return link.send(opening.in(spoken))
        .thenCompose(sent -> link.read(DaemonSearch::admitSmall))
        .thenApply(
            reply -> {
              Optional<Struct> greeting = acceptance(reply.body(), spoken);
              if (greeting.isEmpty()) {
                link.close();
              }
              return greeting.map(accepted -> new Daemon(link, spoken, accepted));
            });
  }

  private static Optional<Struct> acceptance(byte[] reply, Release spoken) {
    Struct greeting;
    try {
      greeting = Message.decode(AccountingResult.TYPE, spoken, reply).body();
    } catch (MalformedMessage olderLayout) {
      // A daemon rejects in its oldest protocol, which for 19.05 is older than any we know.
      return Optional.empty();
    }
    if (greeting.number("rc") == 0) {
      return Optional.of(greeting);
    }
    // A daemon that has read the opening echoes its version, and not its type.
    if (greeting.number("ret_info") == spoken.protocol()) {
      throw new Failure(Failure.Kind.UNREACHABLE, String.valueOf(greeting.text("comment")));
    }
    return Optional.empty();
  }

  /** Closes the link if the answer fails or is late. */
  private <T> CompletableFuture<T> inTime(Link link, CompletableFuture<T> answer) {
    Duration patience = opening.site().messageTimeout();
    return answer
        .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
        .exceptionally(
            thrown -> {
              link.close();
              throw Futures.cause(thrown) instanceof TimeoutException
                  ? new Failure(
                      Failure.Kind.TIMEOUT, "no answer in %d s".formatted(patience.toSeconds()))
                  : new CompletionException(Futures.cause(thrown));
            });
  }

  private static CompletableFuture<?> admitSmall(int type, int bodyLength) {
    if (bodyLength > MAX_ANSWER_BYTES) {
      throw new Failure(Failure.Kind.TOO_LARGE, "its answer is not that of a slurmdbd");
    }
    return CompletableFuture.completedFuture(type);
  }

  private static InetSocketAddress resolve(HostPort server) {
    InetSocketAddress address = new InetSocketAddress(server.host(), server.port());
    if (address.isUnresolved()) {
      throw new Failure(Failure.Kind.UNREACHABLE, "cannot resolve the name");
    }
    return address;
  }
}
