package org.slurmcompat.gateway.controller;

import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.pipeline.Answer;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/**
 * Asks one controller what it runs, signed as the uid that we run under. Slurm negotiates nothing
 * and drops a message that is too new, so the newest release whose ping is answered is its own.
 */
public final class Probe {
  private static final String BUILD_INFO = "REQUEST_BUILD_INFO";

  /**
   * What a controller said of itself.
   *
   * @param asOf its own time then, with which it can be asked whether that still holds
   */
  public record Identity(Target target, long asOf) {}

  private final Transport transport;
  private final Site site;
  private final ClusterId cluster;
  private final InetSocketAddress address;

  public Probe(Transport transport, Site site, ClusterId cluster, InetSocketAddress address) {
    this.cluster = cluster;
    this.transport = transport;
    this.site = site;
    this.address = address;
  }

  /**
   * Fails with a {@link Failure}. That of the kind {@code REJECTED} has an {@link AuthFailure} as
   * its cause if the controller's own credential showed what is wrong.
   */
  public CompletableFuture<Identity> identify() {
    return pingFrom(Release.newest(), null)
        .thenCompose(
            release ->
                recheck(
                    new Identity(new Target(cluster, address, new SlurmVersion(release, 0)), 0)));
  }

  /** Costs the controller a return code, unless it has been restarted or reconfigured. */
  public CompletableFuture<Identity> recheck(Identity known) {
    Release release = known.target().release();
    return ask(new Message(BUILD_INFO, new Struct().set("last_update", known.asOf())), release)
        .thenCompose(
            answer -> {
              if (answer.saysStandby()) {
                throw new Failure(
                    Failure.Kind.STANDBY, Transport.describe(address) + " is in standby");
              }
              if (answer.isReturnCode(
                  "SLURM_NO_CHANGE_IN_DATA", "SLURMCTLD_COMMUNICATIONS_BACKOFF")) {
                return CompletableFuture.completedFuture(known);
              }
              if (!answer.type().equals("RESPONSE_BUILD_INFO")) {
                throw rejected(null);
              }
              return answer.message().thenApply(reply -> identityIn(reply.body()));
            });
  }

  private Identity identityIn(Struct configuration) {
    String version = String.valueOf(configuration.text("version"));
    try {
      return new Identity(
          new Target(cluster, address, SlurmVersion.parse(version)),
          configuration.number("last_update"));
    } catch (IllegalArgumentException unknown) {
      throw new Failure(
          Failure.Kind.REJECTED,
          "%s runs Slurm %s, and this gateway knows releases up to %s"
              .formatted(Transport.describe(address), version, Release.newest()));
    }
  }

  private CompletableFuture<Release> pingFrom(Release release, @Nullable AuthFailure seen) {
    return ask(new Message("REQUEST_PING", new Struct()), release)
        .thenCompose(
            answer -> answer.map(body -> answer.header().release() == release && accepts(answer)))
        .thenApply(
            accepted -> {
              if (!accepted) {
                throw new Failure(Failure.Kind.CLOSED, "the ping was refused");
              }
              return release;
            })
        .exceptionallyCompose(thrown -> pingOlderThan(release, Futures.cause(thrown), seen));
  }

  private CompletableFuture<Release> pingOlderThan(
      Release refused, Throwable cause, @Nullable AuthFailure seen) {
    if (cause instanceof Failure failure && failure.kind() != Failure.Kind.CLOSED) {
      throw failure.kind() == Failure.Kind.TIMEOUT ? silent() : failure;
    }
    AuthFailure evidence =
        cause instanceof AuthFailure bad && bad.reason() != AuthFailure.Reason.UNSUPPORTED_PLUGIN
            ? bad
            : seen;
    return Arrays.stream(Release.values())
        .filter(release -> release.isBefore(refused))
        .max(Comparator.naturalOrder())
        .map(older -> pingFrom(older, evidence))
        .orElseThrow(() -> rejected(evidence));
  }

  private static boolean accepts(Answer answer) {
    return answer.isSuccess() || answer.isReturnCode("SLURMCTLD_COMMUNICATIONS_BACKOFF");
  }

  private Failure silent() {
    return new Failure(
        Failure.Kind.TIMEOUT,
        "%s accepts connections and does not answer within %d s"
            .formatted(Transport.describe(address), site.messageTimeout().toSeconds()));
  }

  private Failure rejected(@Nullable AuthFailure evidence) {
    String why =
        evidence != null
            ? "its answer fails our check: " + evidence.getMessage()
            : "is the key the cluster's, do the clocks and SlurmUser agree, and is this slurmctld %s to %s?"
                .formatted(Release.oldest(), Release.newest());
    return new Failure(
        Failure.Kind.REJECTED,
        "%s accepts none of our messages; %s".formatted(Transport.describe(address), why),
        evidence);
  }

  private CompletableFuture<Answer> ask(Message message, Release release) {
    return Query.own(transport, site, new Target(cluster, address, new SlurmVersion(release, 0)))
        .ask(message);
  }
}
