package org.slurmcompat.gateway.forward;

import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.layout.MessageLayout.Purpose;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Emulator;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.gateway.pipeline.Routing;
import org.slurmcompat.matrix.Release;

/** Serves a request by the cheapest way that is right. */
public record Forwarder(
    Transport transport, Delivery delivery, Emulator emulator, ListingCache cache)
    implements Service {
  @Override
  public CompletableFuture<Outgoing> serve(Request request, Target target) throws AuthFailure {
    if (needsNodeCommands(request, target)) {
      return signed(
          request, delivery.interpreter(request, target, target.release()).ask(request.body()));
    }
    Routing.Way way =
        Routing.choose(
            request.body(),
            Route.CONTROLLER,
            target.version(),
            target.release().accepts(request.release()));
    return switch (way) {
      case AS_IT_IS -> delivery.passThrough(request, target);
      case EMULATED ->
          signed(
              request,
              emulator.answer(
                  request.body(), delivery.interpreter(request, target), target.version()));
      case TRANSLATED ->
          signed(
              request,
              cache.covers(request)
                  ? cache.get(request, target)
                  : delivery.interpreter(request, target).ask(request.body()));
    };
  }

  /**
   * The commands that a job inherits would die of the site's SPANK plugins. Only a translated job
   * gets the directory whose commands prevent that.
   */
  private static boolean needsNodeCommands(Request request, Target target) {
    return request.purpose() == Purpose.SUBMISSION
        && request.release() != target.release()
        && target.release().accepts(request.release())
        && request.site().hasSpankPlugins();
  }

  /** Only in 22.05 does a reply's signature hold a hash of it. */
  private CompletableFuture<Outgoing> signed(Request request, CompletableFuture<Body> reply) {
    return reply.thenCompose(
        body ->
            CompletableFuture.completedFuture(body)
                .thenApplyAsync(
                    Futures.checked(request.onReply()::sign),
                    transport.forBytes(request.release() == Release.V22_05 ? body.size() : 0)));
  }
}
