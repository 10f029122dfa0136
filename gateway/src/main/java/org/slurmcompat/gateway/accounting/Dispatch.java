package org.slurmcompat.gateway.accounting;

import io.netty.channel.Channel;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout.Purpose;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.gateway.pipeline.Routing;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/** Answers one request of a session. */
record Dispatch(
    Opening opening, Interpreter interpreter, AccountingProtocol.Shared shared, Channel client) {
  CompletableFuture<Body> serve(Body request) {
    Routing.requireRoute(request, Route.SLURMDBD);
    if (request.type().equals(Opening.TYPE)) {
      throw new Refusal("this connection to slurmdbd is already open");
    }
    Release spoken = interpreter.farEnd().release();
    SlurmVersion daemon = new SlurmVersion(spoken, 0);
    if (Routing.choose(request, Route.SLURMDBD, daemon, spoken == request.release())
        == Routing.Way.EMULATED) {
      return shared.emulator().answer(request, interpreter, daemon);
    }
    CompletableFuture<Body> reply =
        RepeatedDefaults.unmarked(request, interpreter).thenCompose(this::ask);
    if (AddedAssociations.mayBeLost(request, spoken)) {
      return reply.thenCompose(body -> AddedAssociations.confirm(request, body, interpreter));
    }
    return leadsToControllers(request)
        ? reply
            .thenCompose(body -> interpreter.decode(body, Message::decode))
            .thenApplyAsync(this::viaGateway, shared.core().transport().workers())
        : reply;
  }

  private CompletableFuture<Body> ask(Body request) {
    return Hierarchy.neededFor(request, interpreter)
        .thenCompose(accounts -> interpreter.as(opening.sender(accounts)).ask(request));
  }

  /** Only sacctmgr's listing of all clusters has a list of names that is there and empty. */
  private static boolean leadsToControllers(Body request) {
    return Layouts.shipped().message(request.type(), request.release()).orElseThrow().purpose()
            == Purpose.CLUSTERS
        && !List.of().equals(request.decode().body().get("cluster_list"));
  }

  private Body viaGateway(Message reply) {
    List<Struct> clusters = reply.body().structs("items");
    shared.directory().learn(clusters);
    clusters.forEach(cluster -> shared.entrances().putIn(cluster, client, interpreter.client()));
    return Body.of(reply, interpreter.client());
  }
}
