package org.slurmcompat.gateway.pipeline;

import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.emulation.Upstream;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.matrix.Release;

/**
 * Asks a far end in the client's release and answers in that release: translate, sign, send, and
 * translate the reply.
 */
public record Interpreter(
    Transport transport, Release client, Sender sender, Budget.Account memory, FarEnd farEnd) {
  /** A decoded message takes about so many times its size on the wire. */
  private static final int DECODED_SIZE = 8;

  public static Interpreter of(Transport transport, Request request, FarEnd farEnd) {
    return new Interpreter(
        transport, request.release(), request.party().sender(), request.memory(), farEnd);
  }

  public Interpreter as(Sender other) {
    return new Interpreter(transport, client, other, memory, farEnd);
  }

  /** For questions that are put in the far end's own release. */
  public Interpreter untranslated() {
    return new Interpreter(transport, farEnd.release(), sender, memory, farEnd);
  }

  public CompletableFuture<Body> ask(Body question) {
    return Futures.on(
            transport.forBytes(question.size()),
            () -> farEnd.send(Translation.of(question, farEnd.release(), sender)))
        .thenCompose(
            answer ->
                answer.isDetour()
                    ? follow(answer, question)
                    : read(answer, body -> Translation.ofAnswer(body, client, sender)));
  }

  /** Asks again where the answer says to, which may be a daemon of another release. */
  public CompletableFuture<Body> follow(Answer detour, Body question) {
    return read(detour, Body::decode)
        .thenCompose(where -> farEnd.onward(where.body()))
        .thenCompose(
            next -> new Interpreter(transport, client, sender, memory, next).ask(question));
  }

  /** The same, for callers that work with values and not with bytes. */
  public CompletableFuture<Message> ask(Message question) {
    return ask(question, Message::decode);
  }

  public CompletableFuture<Message> ask(Message question, Upstream.Reader reader) {
    return ask(Body.of(question, client)).thenCompose(reply -> decode(reply, reader));
  }

  public CompletableFuture<Message> decode(Body reply, Upstream.Reader reader) {
    return memory
        .reserve((long) DECODED_SIZE * reply.size())
        .thenApplyAsync(
            granted -> reader.read(reply.type(), client, reply.array()),
            transport.forBytes(reply.size()));
  }

  /** The first step alone, for a request that is changed after its translation. */
  public Message forFarEnd(Message question) {
    return Translation.of(question, client, farEnd.release(), sender);
  }

  /** The last step alone, for a reply that is changed before or after its translation. */
  public Message forClient(Message reply, Release spoken) {
    return Translation.ofAnswer(Body.of(reply, spoken), client, sender).decode();
  }

  /** Works on a verified answer, in the far end's release. */
  public <T> CompletableFuture<T> read(Answer answer, Futures.Step<Body, T> work) {
    return answer
        .map(work)
        .exceptionally(
            thrown -> {
              throw farEnd.unusable(Futures.cause(thrown));
            });
  }
}
