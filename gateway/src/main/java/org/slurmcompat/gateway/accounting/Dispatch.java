package org.slurmcompat.gateway.accounting;

import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Emulator;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.gateway.pipeline.Routing;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/**
 * Answers one request of a session.
 *
 * @param gateway the address at which the client reached us
 */
record Dispatch(
    Opening opening, Interpreter interpreter, Emulator emulator, InetSocketAddress gateway) {
  CompletableFuture<Body> serve(Body request) {
    Routing.requireRoute(request, Route.SLURMDBD);
    if (request.type().equals(Opening.TYPE)) {
      throw new Refusal("this connection to slurmdbd is already open");
    }
    Release spoken = interpreter.farEnd().release();
    SlurmVersion daemon = new SlurmVersion(spoken, 0);
    if (Routing.choose(request, Route.SLURMDBD, daemon, spoken == request.release())
        == Routing.Way.EMULATED) {
      return emulator.answer(request, interpreter, daemon);
    }
    CompletableFuture<Body> reply =
        Hierarchy.neededFor(request, interpreter)
            .thenCompose(accounts -> interpreter.as(opening.sender(accounts)).ask(request));
    return request.type().equals("DBD_GET_CLUSTERS")
        ? reply
            .thenCompose(body -> interpreter.decode(body, Message::decode))
            .thenApply(this::viaGateway)
        : reply;
  }

  /** With --clusters a command dials the controller that the record names, in its protocol. */
  private Body viaGateway(Message clusters) {
    String ours = opening.site().config().clusterName();
    for (Struct cluster : clusters.body().structs("items")) {
      if (ours.equalsIgnoreCase(cluster.text("name")) && cluster.number("control_port") != 0) {
        cluster
            .set("control_host", gateway.getAddress().getHostAddress())
            .set("control_port", gateway.getPort())
            .set("rpc_version", interpreter.client().protocol());
      }
    }
    return Body.of(clusters, interpreter.client());
  }
}
