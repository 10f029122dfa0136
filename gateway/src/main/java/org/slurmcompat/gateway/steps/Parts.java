package org.slurmcompat.gateway.steps;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.observe.RefusalLog;
import org.slurmcompat.gateway.request.Core;
import org.slurmcompat.gateway.request.Rejection;
import org.slurmcompat.matrix.Release;

/** What the relays of this package share. */
record Parts(
    Core core,
    Inbound inbound,
    StandIns standIns,
    NodeDirectory nodes,
    CloudAddresses cloud,
    Executor workers) {

  /** Runs what may block, or translate much, away from the connections' threads. */
  <T> CompletableFuture<T> offLoop(Callable<CompletableFuture<T>> work) {
    return CompletableFuture.completedFuture(work).thenComposeAsync(Futures::attempt, workers);
  }

  /** Whether a client's steps go through the gateway. Any other talks to the nodes unaided. */
  boolean relays(Release client, Release controller) {
    return !controller.accepts(client) || (client.isBefore(Release.V23_11) && nodes.canMove());
  }

  void log(@Nullable Long uid, Release client, Header header, Throwable thrown) {
    Rejection rejection = Rejection.of(thrown);
    Release controller = core.controllers().lastKnown().map(Target::release).orElse(null);
    core.refusals()
        .add(
            new RefusalLog.Entry(
                uid,
                client,
                controller,
                Frames.typeOf(header),
                rejection.text(),
                rejection.summary()));
  }
}
