package org.slurmcompat.gateway.accounting;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.meaning.AccountTree;
import org.slurmcompat.codecs.meaning.AccountedOwner;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.plan.Plans;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.forward.Translator;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.matrix.Release;

/** Asks slurmdbd in the client's release and answers in it, within one request's memory. */
record Interpreter(
    Transport transport, Executor blocking, Opening opening, Daemon daemon, Budget.Account memory) {
  Release client() {
    return opening.release();
  }

  /** For callers that work with values and not with bytes. */
  CompletableFuture<Message> ask(Message question, AccountTree accounts) {
    return ask(question.type(), question.encode(client()), accounts).thenCompose(this::decode);
  }

  CompletableFuture<Message> decode(Reply reply) {
    int size = reply.body().remaining();
    return memory
        .reserve((long) Translator.DECODED_SIZE * size)
        .thenApplyAsync(granted -> reply.decode(client()), transport.forBytes(size));
  }

  CompletableFuture<Reply> ask(String type, byte[] body, AccountTree accounts) {
    Sender sender = opening.sender(accounts);
    Direction there = Direction.request(client(), daemon.spoken());
    return CompletableFuture.supplyAsync(
            () -> translate(type, body, there, sender), transport.forBytes(body.length))
        .thenCompose(translated -> daemon.ask(type, translated, this::admit))
        .thenCompose(
            reply ->
                CompletableFuture.supplyAsync(() -> forClient(reply, sender), workerFor(reply)));
  }

  private Executor workerFor(AccountingFrame reply) {
    boolean mayBlock =
        daemon.nameOf(reply).equals("DBD_GOT_JOBS")
            && AccountedOwner.looksUpNames(daemon.spoken(), client());
    return mayBlock ? blocking : transport.forBytes(reply.body().length);
  }

  private CompletableFuture<?> admit(int type, int bodyLength) {
    return client() == daemon.spoken()
        ? memory.reserve(bodyLength)
        : memory.reserveToTranslate(bodyLength);
  }

  private Reply forClient(AccountingFrame reply, Sender sender) {
    String type = daemon.nameOf(reply);
    if (Layouts.shipped().message(type, client()).isEmpty()) {
      throw new MalformedMessage("slurmdbd answered with " + type);
    }
    return new Reply(
        Layouts.shipped().messageNumber(type, client()),
        translate(type, reply.body(), Direction.reply(daemon.spoken(), client()), sender));
  }

  private static ByteBuffer translate(
      String type, byte[] body, Direction direction, Sender sender) {
    return direction.from() == direction.to()
        ? ByteBuffer.wrap(body)
        : Plans.of(type, direction).translate(body, sender).asByteBuffer();
  }
}
