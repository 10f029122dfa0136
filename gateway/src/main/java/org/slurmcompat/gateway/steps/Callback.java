package org.slurmcompat.gateway.steps;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.Authenticator;
import org.slurmcompat.codecs.auth.ReplyCheck;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.matrix.Release;

/** One message from the controller, a node or a task to a command, and the command's answer. */
final class Callback {
  private static final String TUNNEL = "SRUN_NET_FORWARD";
  private static final Set<String> TYPES =
      Set.of(
          "RESPONSE_RESOURCE_ALLOCATION",
          "RESPONSE_HET_JOB_ALLOCATION",
          "SRUN_PING",
          "SRUN_TIMEOUT",
          "SRUN_NODE_FAIL",
          "SRUN_JOB_COMPLETE",
          "SRUN_USER_MSG",
          "SRUN_STEP_MISSING",
          "SRUN_REQUEST_SUSPEND",
          "SRUN_STEP_SIGNAL",
          TUNNEL,
          "RESPONSE_LAUNCH_TASKS",
          "MESSAGE_TASK_EXIT",
          "PMI_KVS_PUT_REQ",
          PmiBarrier.REQUEST);

  private final Parts parts;
  private final Command command;
  private final InetSocketAddress commandAddress;
  private final PmiBarrier barrier;
  private final Consumer<Message> completion;
  private final Channel daemon;
  private final Authenticator authenticator;
  private @Nullable Header header;
  private @Nullable ReplyCheck check;

  private Callback(
      Parts parts,
      Command command,
      InetSocketAddress commandAddress,
      PmiBarrier barrier,
      Consumer<Message> completion,
      Channel daemon) {
    this.parts = parts;
    this.command = command;
    this.commandAddress = commandAddress;
    this.barrier = barrier;
    this.completion = completion;
    this.daemon = daemon;
    this.authenticator = parts.core().site().get().authenticator();
  }

  /**
   * Opens the stand-in for a port on which the command takes messages. This blocks.
   *
   * @param completion gets each message, once translated, before the command does
   */
  static int standIn(Parts parts, Command command, int port, Consumer<Message> completion) {
    return parts
        .standIns()
        .open(
            command,
            port,
            "callbacks",
            address -> {
              PmiBarrier barrier = new PmiBarrier(parts, command, port);
              return daemon ->
                  new Callback(parts, command, address, barrier, completion, daemon).start();
            });
  }

  private void start() {
    Futures.whenDone(
        parts
            .inbound()
            .serve(daemon, this::verify, arrival -> parts.offLoop(() -> deliver(arrival.frame()))),
        thrown -> {
          if (thrown != null) {
            Channels.close(daemon);
            // It is no fault that a command has ended, or that a port was probed.
            if (header != null && !Failure.is(thrown, Failure.Kind.UNREACHABLE)) {
              parts.log(command.caller().uid(), command.release(), header, thrown);
            }
          }
        });
  }

  private long verify(FrameHead head) throws AuthFailure {
    header = head.header();
    check = authenticator.verifyCallback(command.caller(), head);
    return command.caller().uid();
  }

  private CompletableFuture<Void> deliver(Frame frame) throws AuthFailure {
    requireNonNull(check).finish(frame.body());
    Release spoken = frame.header().release();
    Message message = Frames.decode(frame, TYPES);
    parts.cloud().withhold(message);
    if (message.type().equals(PmiBarrier.REQUEST)) {
      barrier.enter(message.body(), spoken);
    }
    Message translated = command.fromDaemon(message, spoken);
    completion.accept(translated);
    return new Messenger(parts.core())
        .open(command, commandAddress, translated)
        .thenComposeAsync(
            delivered -> {
              boolean isTunnel =
                  message.type().equals(TUNNEL)
                      && delivered
                          .answer()
                          .filter(code -> code.body().number("return_code") == 0)
                          .isPresent();
              if (isTunnel) {
                Splice.pause(daemon);
              } else {
                Channels.close(delivered.channel());
              }
              return answer(delivered.answer(), spoken)
                  .handle(
                      (sent, thrown) -> {
                        if (isTunnel) {
                          Splice.join(daemon, delivered.channel());
                        } else {
                          Channels.close(daemon);
                        }
                        return null;
                      });
            },
            daemon.eventLoop());
  }

  /** Most senders do not wait for it, so it may well find the connection closed. */
  private CompletableFuture<Void> answer(Optional<Message> answer, Release spoken) {
    if (answer.isEmpty()) {
      return CompletableFuture.completedFuture(null);
    }
    return Futures.attempt(
        () ->
            Frames.encode(
                    command.cross(answer.get(), Direction.reply(command.release(), spoken)),
                    spoken,
                    (head, body) ->
                        authenticator.signer().answer(requireNonNull(check), head, body))
                .send(daemon, parts.core().limits().idle()));
  }
}
