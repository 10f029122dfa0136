package org.slurmcompat.gateway.forward;

import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.pipeline.Answer;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.DaemonEnd;
import org.slurmcompat.gateway.pipeline.FarEnd;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.matrix.Release;

/**
 * A controller together with the nodes that manage its jobs' steps. They speak the same release, so
 * a request that the controller hands to one of them goes there as it is.
 */
record StepManagerEnd(
    Transport transport, Request request, Target target, FarEnd controller, Detours detours)
    implements FarEnd {
  @Override
  public Release release() {
    return controller.release();
  }

  @Override
  public CompletableFuture<Answer> send(Body body) throws AuthFailure {
    InetSocketAddress dialled = target.stepManager();
    // What the gateway asks on the side is still for the controller.
    if (dialled != null && body.type().equals(request.type())) {
      return sendTo(dialled, body);
    }
    return controller.send(body).thenCompose(answer -> handedOn(answer, body));
  }

  /** No node can verify a token, so its holder is refused. */
  private CompletableFuture<Answer> handedOn(Answer answer, Body body) {
    if (!answer.isDetour() || request.party().caller() == null) {
      return CompletableFuture.completedFuture(answer);
    }
    return answer
        .message()
        .thenCompose(
            detour -> {
              String node = detour.body().text("stepmgr");
              return node == null ? CompletableFuture.completedFuture(answer) : sendTo(node, body);
            });
  }

  CompletableFuture<Answer> sendTo(String node, Body body) {
    return detours.stepManager(node).thenCompose(Futures.checked(address -> sendTo(address, body)));
  }

  private CompletableFuture<Answer> sendTo(InetSocketAddress node, Body body) throws AuthFailure {
    Party party = request.party();
    return new DaemonEnd(
            transport,
            party,
            party.onNodeRequest(),
            node,
            release(),
            Delivery.patience(request),
            request.memory())
        .send(body)
        .exceptionally(
            thrown -> {
              // The controller is well, so this must not count as its outage.
              throw Failure.is(thrown, Failure.Kind.UNREACHABLE)
                  ? new Failure(
                      Failure.Kind.REJECTED,
                      "the job's step manager is down: " + Futures.cause(thrown).getMessage())
                  : new CompletionException(Futures.cause(thrown));
            });
  }

  @Override
  public CompletableFuture<FarEnd> onward(Struct detour) {
    return detour.number("has_cluster") == 0
        ? controller.onward(detour)
        : detours.member(String.valueOf(detour.struct("cluster").text("name")), request);
  }

  @Override
  public RuntimeException unusable(Throwable cause) {
    return controller.unusable(cause);
  }
}
