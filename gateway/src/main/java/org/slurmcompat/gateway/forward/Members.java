package org.slurmcompat.gateway.forward;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.slurmcompat.codecs.layout.MessageLayout.Purpose;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.clusters.Entrances;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.pipeline.Request;

/** Puts the gateway in the place of each controller that a federation's list of members names. */
public record Members(Service next, Delivery delivery, Entrances entrances, Executor workers)
    implements Service {
  @Override
  public CompletableFuture<Outgoing> serve(Request request, Target target) throws Exception {
    if (request.purpose() != Purpose.CLUSTERS) {
      return next.serve(request, target);
    }
    return delivery
        .interpreter(request, target)
        .ask(request.decode())
        .thenApplyAsync(
            Futures.checked(
                federation -> {
                  for (Struct member : federation.body().structs("cluster_list")) {
                    entrances.putIn(member, request.client(), request.release());
                  }
                  return request.reply(federation);
                }),
            workers);
  }
}
