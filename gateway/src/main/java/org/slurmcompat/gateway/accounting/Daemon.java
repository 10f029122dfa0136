package org.slurmcompat.gateway.accounting;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.matrix.Release;

/**
 * One client's own connection to slurmdbd. Closing it discards what is not committed.
 *
 * @param spoken the client's release if the daemon accepts that, and else the daemon's
 * @param greeting the daemon's answer to the opening, in {@code spoken}
 */
record Daemon(Link link, Release spoken, Struct greeting) {
  /** Sends a request once, and waits for as long as the link is open. */
  CompletableFuture<AccountingFrame> ask(Body request, Link.Gate gate) {
    return link.send(request)
        .thenCompose(sent -> link.read(gate))
        .exceptionally(
            thrown -> {
              link.close();
              throw Failure.is(thrown, Failure.Kind.CLOSED)
                  ? new Failure(
                      Failure.Kind.CLOSED,
                      "the connection to slurmdbd ended, and with it any uncommitted change")
                  : new CompletionException(Futures.cause(thrown));
            });
  }

  Header headerOf(AccountingFrame reply) {
    return Header.of(spoken, reply.type(), reply.body().length);
  }
}
