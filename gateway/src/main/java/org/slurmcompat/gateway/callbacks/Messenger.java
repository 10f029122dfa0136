package org.slurmcompat.gateway.callbacks;

import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Listener;
import org.slurmcompat.gateway.net.Listeners;
import org.slurmcompat.gateway.pipeline.Answer;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.gateway.pipeline.Exchange;
import org.slurmcompat.gateway.pipeline.Party;

/** Sends one message to a process of a user, signed as that user and for that user alone. */
public record Messenger(Core core, Listeners listeners) {
  /** A process answers with a return code, and is not believed if it announces more. */
  private static final long ANSWER_BYTES = 64;

  /** A connection that is still open, and the return code if the process gave one. */
  record Delivered(Channel channel, Optional<Message> answer) {}

  /** Shows a line in the terminal of the srun that takes messages on this port. */
  public CompletableFuture<Void> tell(Party party, int port, long job, String error) {
    return listeners
        .find(port, party.uid())
        .thenCompose(listener -> send(party, listener.orElseThrow(), error(job, error)));
  }

  static Message error(long job, String text) {
    return new Message(
        "SRUN_USER_MSG", new Struct().set("job_id", job).set("message", "error: " + text));
  }

  CompletableFuture<Void> send(Party party, Listener listener, Message message) {
    return open(party, listener, message)
        .thenAccept(delivered -> Channels.close(delivered.channel));
  }

  /** To a task on a node. */
  CompletableFuture<Void> send(Party party, InetSocketAddress task, Body message) {
    return deliver(party, core.transport().connect(task), message)
        .thenAccept(delivered -> Channels.close(delivered.channel));
  }

  /** Fails as {@code UNREACHABLE} if the command has closed the port. */
  CompletableFuture<Delivered> open(Party party, Listener listener, Message message) {
    Body body = Body.of(message, party.release());
    return deliver(party, listeners.connect(listener), body);
  }

  private CompletableFuture<Delivered> deliver(
      Party noted, CompletableFuture<Channel> connecting, Body message) {
    Party party = noted.at(core.site().get());
    Exchange exchange =
        new Exchange(core.transport(), party, new Budget(ANSWER_BYTES).open(party.uid()));
    return connecting.thenCompose(
        channel ->
            Futures.attempt(
                    () ->
                        exchange.over(
                            channel,
                            party.onCallback().sign(message),
                            party.site().messageTimeout()))
                .thenCompose(Answer::message)
                .handle(
                    (answer, none) ->
                        new Delivered(
                            channel,
                            Optional.ofNullable(answer)
                                .filter(code -> code.type().equals("RESPONSE_SLURM_RC")))));
  }
}
