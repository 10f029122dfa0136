package org.slurmcompat.gateway.forward;

import io.netty.channel.Channel;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.net.Protocol;
import org.slurmcompat.gateway.observe.Tally;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.gateway.pipeline.Door;
import org.slurmcompat.gateway.pipeline.Pipeline;
import org.slurmcompat.gateway.pipeline.Proof;
import org.slurmcompat.gateway.pipeline.Rejection;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;

/** Slurm's ordinary RPC on the gateway's own port. It takes any opening. */
public record ControllerDoor(
    Core core,
    Tokens tokens,
    ConfigService configuration,
    Delivery delivery,
    Service service,
    ListingCache cache,
    Tally tally)
    implements Door, Protocol {
  @Override
  public boolean opensWith(ByteBuffer opening) {
    return true;
  }

  @Override
  public void serve(Channel channel) {
    Pipeline.serve(core, core.clients(), this, channel);
  }

  @Override
  public CompletableFuture<Optional<Outgoing>> serve(Request request) {
    Header header = request.frame().header();
    // No credential covers these fields, and no command sets them for a controller.
    if (header.forward() != null || header.returnCount() > 0) {
      throw new Refusal("a request for the controller cannot be forwarded to nodes");
    }
    // The controller in charge would report success, and do nothing.
    if (request.type().equals("REQUEST_TAKEOVER")) {
      throw new Refusal("scontrol takeover needs the cluster's own scontrol");
    }
    if (request.layout().filter(layout -> layout.route() == Route.GATEWAY).isPresent()) {
      return configuration.serve(request).thenApply(Optional::of);
    }
    return delivery
        .toActive(request, service)
        .whenComplete(
            (reply, thrown) -> {
              tally.count(thrown == null);
              if (!request.onlyReads()) {
                cache.clear();
              }
            })
        .thenApply(Optional::of);
  }

  @Override
  public Route route() {
    return Route.CONTROLLER;
  }

  @Override
  public @Nullable Release farRelease() {
    return delivery.lastKnown().map(Target::release).orElse(null);
  }

  @Override
  public Proof begin(Site site, FrameHead head) throws AuthFailure {
    return Proof.ofRequest(site, head, tokens);
  }

  @Override
  public Optional<Message> putOff(Throwable cause, Header header) {
    return delivery.outage().putOff(core.site().get(), cause, header);
  }

  @Override
  public CompletableFuture<Optional<Message>> refusal(
      Throwable cause, Header header, @Nullable Request request) {
    return CompletableFuture.completedFuture(
        Optional.of(Rejection.of(cause).message(header.release(), route())));
  }
}
