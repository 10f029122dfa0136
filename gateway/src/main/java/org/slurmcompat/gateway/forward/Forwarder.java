package org.slurmcompat.gateway.forward;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.ReplyCheck;
import org.slurmcompat.codecs.auth.Signer;
import org.slurmcompat.codecs.emulation.Emulation;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.gateway.controller.Answer;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.request.Core;
import org.slurmcompat.gateway.request.Request;
import org.slurmcompat.gateway.request.Service;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/** Serves every request that no other service takes, by the cheapest way that is right. */
public final class Forwarder implements Service {
  private final Transport transport;
  private final Delivery delivery;
  private final Translator translator;
  private final Emulator emulator;
  private final ListingCache cache;

  public Forwarder(Core core) {
    transport = core.transport();
    delivery = new Delivery(core);
    translator = new Translator(core, delivery);
    emulator = new Emulator(translator);
    cache = new ListingCache(translator, core.limits().cacheBytes());
  }

  public Delivery delivery() {
    return delivery;
  }

  public Translator translator() {
    return translator;
  }

  public ListingCache cache() {
    return cache;
  }

  @Override
  public boolean takes(Request request) {
    return true;
  }

  @Override
  public CompletableFuture<Outgoing> serve(Request request) {
    CompletableFuture<Outgoing> reply =
        delivery.toActive(request, target -> serve(request, target));
    return Delivery.onlyReads(request)
        ? reply
        : reply.whenComplete((sent, thrown) -> cache.clear());
  }

  /** One attempt on one controller. */
  public CompletableFuture<Outgoing> serve(Request request, Target target) {
    MessageLayout layout = request.layout().orElse(null);
    if (layout != null && lacks(target.version(), layout)) {
      if (layout.emulation() == null) {
        throw refusal(layout, request.release(), target.version());
      }
      return emulator.answer(request, target, layout.emulation());
    }
    if (target.release().accepts(request.release())) {
      return passThrough(request, target);
    }
    if (layout == null) {
      throw new Refusal(
          "the gateway does not translate %s; this cluster runs %s and this client is %s"
              .formatted(request.type(), target.release(), request.release()));
    }
    if (layout.emulation() != null
        && Emulation.named(layout.emulation()).isAlsoNeeded(request.release(), target.release())) {
      return emulator.answer(request, target, layout.emulation());
    }
    CompletableFuture<Body> reply =
        cache.covers(request)
            ? cache.get(request, target)
            : translator.ask(request, target, request.type(), request.frame().body());
    return reply.thenCompose(body -> signed(request, body));
  }

  private CompletableFuture<Outgoing> signed(Request request, Body reply) {
    return CompletableFuture.completedFuture(reply)
        .thenApplyAsync(
            Futures.checked(body -> request.reply(body.type(), body.bytes())),
            transport.forBytes(
                request.release() == Release.V22_05 ? reply.bytes().remaining() : 0));
  }

  private static boolean lacks(SlurmVersion controller, MessageLayout layout) {
    return Layouts.shipped().messageTypes().entry(layout.name(), controller.release()).isEmpty()
        || (layout.since() != null && controller.compareTo(layout.since()) < 0);
  }

  private static Refusal refusal(MessageLayout layout, Release client, SlurmVersion controller) {
    SlurmVersion since = layout.since();
    return since != null && controller.compareTo(since) < 0
        ? new Refusal(
            "%s needs Slurm %s; this cluster runs %s"
                .formatted(layout.commands(), since, controller))
        : Translator.lacking(layout.name(), Direction.request(client, controller.release()));
  }

  /**
   * The request goes on byte for byte. Of the reply, only the controller's credential is replaced.
   */
  private CompletableFuture<Outgoing> passThrough(Request request, Target target) {
    return delivery
        .send(request, target, Outgoing.of(request.frame()))
        .thenCompose(
            answer ->
                answer
                    .map(ByteBuffer::wrap)
                    .thenApply(
                        Futures.checked(body -> new Outgoing(passedOn(request, answer), body)))
                    .exceptionally(
                        thrown -> {
                          throw Delivery.unusable(request, target, Futures.cause(thrown));
                        }));
  }

  private static FrameHead passedOn(Request request, Answer answer) throws AuthFailure {
    ReplyCheck check = answer.check();
    return check != null
        ? request.site().authenticator().signer().passedOn(check)
        : Signer.unsignedReply(request.frame().head(), answer.header()).orElseThrow();
  }
}
