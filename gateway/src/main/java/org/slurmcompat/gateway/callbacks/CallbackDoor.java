package org.slurmcompat.gateway.callbacks;

import io.netty.channel.Channel;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.ledger.Note;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.net.Splice;
import org.slurmcompat.gateway.nodes.CloudAddresses;
import org.slurmcompat.gateway.pipeline.Door;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.gateway.pipeline.Proof;
import org.slurmcompat.gateway.pipeline.Rejection;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.gateway.pipeline.Translation;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;

/** Messages from the controller, a node or a task to one port of a command. */
record CallbackDoor(Relays relays, Carried carried, Note.Stand stand, PmiBarrier barrier)
    implements Door {
  /** srun drops what it has not read once it hears that a task was killed. */
  private static final Duration LAST_OUTPUT = Duration.ofSeconds(1);

  @Override
  public Route route() {
    return Route.CALLBACK;
  }

  @Override
  public Proof begin(Site site, FrameHead head) throws AuthFailure {
    return Proof.ofCallback(carried.party(), head);
  }

  @Override
  public CompletableFuture<Optional<Outgoing>> serve(Request callback) {
    relays.onActivity().run();
    return Futures.on(relays.core().transport().workers(), () -> pass(callback));
  }

  private CompletableFuture<Optional<Outgoing>> pass(Request callback) throws AuthFailure {
    Party party = callback.party();
    Message message = callback.decode();
    CloudAddresses.withhold(message);
    if (message.type().equals(PmiBarrier.REQUEST)) {
      barrier.enter(message.body(), callback.release());
    }
    Message translated =
        Translation.of(message, callback.release(), party.release(), party.sender());
    carried.complete(translated, callback.release());
    CompletableFuture<Void> turn = turnOf(message);
    if (!turn.isDone()) {
      // The node must go on, or it would never end its output.
      var unused =
          turn.thenCompose(due -> relays.messenger().send(party, stand.listener(), translated));
      return CompletableFuture.completedFuture(
          Optional.of(callback.reply(Rejection.returnCode(0))));
    }
    return relays
        .messenger()
        .open(party, stand.listener(), translated)
        .whenComplete(
            (delivered, thrown) -> {
              // The controller takes a grant that the gateway accepted for delivered.
              if (thrown != null && stand.use() == Note.Use.GRANT) {
                carried.markTroubled();
              }
            })
        .thenComposeAsync(
            Futures.checked(delivered -> answer(callback, delivered)),
            callback.client().eventLoop());
  }

  private CompletableFuture<Void> turnOf(Message message) {
    if (carried.note().ports().stream().noneMatch(port -> port.use() == Note.Use.STREAMS)) {
      return Futures.done();
    }
    Streams streams = carried.streams();
    Struct body = message.body();
    if (message.type().equals("RESPONSE_LAUNCH_TASKS") && body.number("return_code") == 0) {
      streams.started(body.number("task_count"));
    }
    if (!message.type().equals("MESSAGE_TASK_EXIT")) {
      return Futures.done();
    }
    CompletableFuture<Void> turn =
        streams.exited(body.number("task_count"), body.number("wait_status"));
    if (!turn.isDone()) {
      Futures.whenDone(Futures.after(LAST_OUTPUT), unused -> streams.hurry());
      Futures.whenDone(
          turn.copy()
              .orTimeout(carried.party().site().messageTimeout().toMillis(), TimeUnit.MILLISECONDS),
          late -> {
            if (late != null && streams.lacksOne()) {
              var unused =
                  carried.cut(
                      new Failure(
                          Failure.Kind.TIMEOUT, "a node's output did not reach the gateway"));
            }
          });
    }
    return turn;
  }

  /** Once the command has agreed to X11 forwarding, the connection carries the X protocol. */
  private CompletableFuture<Optional<Outgoing>> answer(
      Request callback, Messenger.Delivered delivered) throws AuthFailure {
    Party party = callback.party();
    Optional<Message> answer = delivered.answer();
    boolean isTunnel =
        callback.type().equals("SRUN_NET_FORWARD")
            && answer.filter(code -> code.body().number("return_code") == 0).isPresent();
    if (!isTunnel) {
      Channels.close(delivered.channel());
    }
    if (answer.isEmpty()) {
      return CompletableFuture.completedFuture(Optional.empty());
    }
    Outgoing reply =
        callback.reply(
            Translation.of(answer.get(), party.release(), callback.release(), party.sender()));
    if (!isTunnel) {
      return CompletableFuture.completedFuture(Optional.of(reply));
    }
    Channel daemon = callback.client();
    Splice.pause(daemon);
    Splice.pause(delivered.channel());
    return reply
        .send(daemon, relays.core().limits().idle())
        .exceptionally(unsent -> null)
        .thenCompose(sent -> Splice.join(daemon, delivered.channel()))
        .thenCompose(finished -> Futures.of(daemon.closeFuture()))
        .thenApply(closed -> Optional.empty());
  }

  @Override
  public Release commandRelease(Header header) {
    return carried.party().release();
  }

  /** It is no fault that a command has ended. */
  @Override
  public boolean expects(Throwable cause) {
    return Failure.is(cause, Failure.Kind.UNREACHABLE);
  }
}
