package org.slurmcompat.gateway.controller;

import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.pipeline.Answer;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.DaemonEnd;
import org.slurmcompat.gateway.pipeline.FarEnd;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.gateway.pipeline.Signature;
import org.slurmcompat.gateway.site.Site;

/** A question that the gateway itself puts to a controller, in that controller's release. */
public record Query(Transport transport, Party party, Signature signature, Target target) {
  /** Room for the nodes of the largest sites, and for one user's jobs. */
  private static final long MAX_BYTES = 256 * Limits.MIB;

  /** Signed as the uid that the gateway runs under. */
  public static Query own(Transport transport, Site site, Target target) {
    Party self = Party.self(site, target.release());
    return new Query(transport, self, self.onRequest(), target);
  }

  public CompletableFuture<Answer> ask(Message question) {
    FarEnd controller =
        new DaemonEnd(
            transport,
            party,
            target.cluster().adapt(signature),
            target.address(),
            target.release(),
            party.site().messageTimeout(),
            new Budget(MAX_BYTES).open(party.uid()));
    return Futures.attempt(() -> controller.send(Body.of(question, target.release())));
  }
}
