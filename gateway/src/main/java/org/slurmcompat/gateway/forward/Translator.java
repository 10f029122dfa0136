package org.slurmcompat.gateway.forward;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.emulation.Upstream;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.plan.Plans;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.controller.Answer;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.request.Core;
import org.slurmcompat.gateway.request.Request;
import org.slurmcompat.matrix.Release;

/** Asks the controller in the client's release, as the caller, and answers in that release. */
public final class Translator {
  /** A decoded message takes about so many times its size on the wire. */
  public static final int DECODED_SIZE = 8;

  private final Transport transport;
  private final Delivery delivery;
  private final Senders senders;

  public Translator(Core core, Delivery delivery) {
    this.transport = core.transport();
    this.delivery = delivery;
    this.senders = new Senders(transport.lookups());
  }

  public CompletableFuture<Sender> senderOf(Request request) {
    return senders.of(request).thenApply(user -> user.at(request.site().config().conf().file()));
  }

  /** The same, for callers that work with values and not with bytes. */
  public CompletableFuture<Message> ask(Request request, Target target, Message question) {
    return ask(request, target, question, Message::decode);
  }

  CompletableFuture<Message> ask(
      Request request, Target target, Message question, Upstream.Reader reader) {
    return ask(request, target, question.type(), question.encode(request.release()))
        .thenCompose(
            reply -> {
              int size = reply.bytes().remaining();
              return request
                  .memory()
                  .reserve((long) DECODED_SIZE * size)
                  .thenApplyAsync(
                      granted -> reader.read(reply.type(), request.release(), reply.toByteArray()),
                      transport.forBytes(size));
            });
  }

  public CompletableFuture<Body> ask(Request request, Target target, String type, byte[] body) {
    Release client = request.release();
    Release spoken = target.release().accepts(client) ? client : target.release();
    return senderOf(request)
        .thenComposeAsync(
            Futures.checked(
                sender -> {
                  ByteBuffer translated =
                      translate(type, body, Direction.request(client, spoken), sender);
                  return delivery
                      .send(request, target, request.onBehalf(type, spoken, translated))
                      .thenCompose(answer -> forClient(request, target, answer, sender));
                }),
            transport.forBytes(body.length));
  }

  private static CompletableFuture<Body> forClient(
      Request request, Target target, Answer answer, Sender sender) {
    Direction direction = Direction.reply(answer.header().release(), request.release());
    return answer
        .map(body -> new Body(answer.type(), translate(answer.type(), body, direction, sender)))
        .exceptionally(
            thrown -> {
              Throwable cause = Futures.cause(thrown);
              throw cause instanceof Refusal refusal && Delivery.onlyReads(request)
                  ? refusal
                  : Delivery.unusable(request, target, cause);
            });
  }

  private static ByteBuffer translate(
      String type, byte[] body, Direction direction, Sender sender) {
    if (direction.from() == direction.to()) {
      return ByteBuffer.wrap(body);
    }
    Layouts layouts = Layouts.shipped();
    if (layouts.message(type, direction.from()).isEmpty()) {
      throw new Refusal(
          "the gateway does not translate %s from Slurm %s to %s"
              .formatted(type, direction.from(), direction.to()));
    }
    if (layouts.message(type, direction.to()).isEmpty()) {
      throw lacking(type, direction);
    }
    return Plans.of(type, direction).translate(body, sender).asByteBuffer();
  }

  /** Refuses a listed message that the other release lacks. */
  static Refusal lacking(String type, Direction direction) {
    Layouts layouts = Layouts.shipped();
    String commands = layouts.message(type, direction.from()).orElseThrow().commands();
    return direction.lacking(
        commands.isEmpty() ? type : "%s (%s)".formatted(commands, type),
        release -> layouts.message(type, release).isPresent());
  }
}
