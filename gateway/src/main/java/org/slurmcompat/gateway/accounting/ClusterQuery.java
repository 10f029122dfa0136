package org.slurmcompat.gateway.accounting;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.pipeline.Answer;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.matrix.Release;

/** Asks slurmdbd for its clusters, signed as the uid that the gateway runs under. */
public record ClusterQuery(Core core, DaemonReleases releases) {
  private static final long MAX_BYTES = 16 * Limits.MIB;

  public CompletableFuture<List<Struct>> ask() {
    Opening own = new Opening(Party.self(core.site().get(), Release.newest()), null);
    return new DaemonSearch(core, releases, own).run().thenCompose(daemon -> ask(daemon, own));
  }

  private CompletableFuture<List<Struct>> ask(Daemon daemon, Opening own) {
    Message question = new Message("DBD_GET_CLUSTERS", new Struct().set("flags", NO_VAL));
    Transport transport = core.transport();
    return new AccountingEnd(
            transport,
            transport.workers(),
            daemon,
            daemon.spoken(),
            new Budget(MAX_BYTES).open(own.party().uid()))
        .send(Body.of(question, daemon.spoken()))
        .thenCompose(Answer::message)
        .thenApply(ClusterQuery::clustersIn)
        .orTimeout(own.site().messageTimeout().toMillis(), TimeUnit.MILLISECONDS)
        .whenComplete((clusters, thrown) -> daemon.link().close());
  }

  private static List<Struct> clustersIn(Message reply) {
    if (!reply.type().equals("DBD_GOT_CLUSTERS")) {
      throw new Failure(Failure.Kind.REJECTED, "slurmdbd lists no clusters");
    }
    return reply.body().structs("items");
  }
}
