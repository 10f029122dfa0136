package org.slurmcompat.gateway.steps;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.Verification;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.steps.EarlyLaunchFlags;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.controller.Answer;
import org.slurmcompat.gateway.controller.Controllers;
import org.slurmcompat.gateway.controller.Exchange;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.request.Rejection;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/** One request of a command to a node's alias, passed on to that node's slurmd. */
final class NodeConnection {
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
  private static final int CONNECT_ATTEMPTS = 5;

  /** A command's own timeout comes first; this one frees what a hung node would hold. */
  private static final int PATIENCE_IN_MESSAGE_TIMEOUTS = 12;

  private static final String WITH_TEXT = "RESPONSE_SLURM_RC_MSG";
  private static final Set<String> REPLIES =
      Set.of(
          Frames.RETURN_CODE,
          WITH_TEXT,
          "RESPONSE_REATTACH_TASKS",
          "RESPONSE_JOB_STEP_STAT",
          "RESPONSE_JOB_STEP_PIDS",
          "RESPONSE_SLURMD_STATUS",
          "RESPONSE_JOB_ID");

  private final Parts parts;
  private final NodeRequests requests;
  private final String node;
  private final Channel client;
  private final Site site;
  private @Nullable Header header;
  private @Nullable Verification verification;
  private @Nullable Command command;
  private @Nullable Message asked;

  NodeConnection(Parts parts, NodeRequests requests, String node, Channel client) {
    this.parts = parts;
    this.requests = requests;
    this.node = node;
    this.client = client;
    this.site = parts.core().site().get();
  }

  void start() {
    Futures.whenDone(
        parts.inbound().serve(client, this::verify, this::locate),
        thrown -> {
          if (thrown != null) {
            Futures.whenDone(parts.offLoop(() -> refuse(thrown)), unused -> Channels.close(client));
          }
        });
  }

  private long verify(FrameHead head) throws AuthFailure {
    header = head.header();
    verification = site.authenticator().verifyNodeRequest(head);
    return verification.uid();
  }

  private CompletableFuture<Void> locate(Inbound.Arrival arrival) {
    Controllers controllers = parts.core().controllers();
    CompletableFuture<Target> controller =
        controllers
            .lastKnown()
            .map(CompletableFuture::completedFuture)
            .orElseGet(controllers::active);
    return parts
        .nodes()
        .find(node)
        .thenCompose(
            slurmd ->
                controller.thenCompose(
                    target -> parts.offLoop(() -> serve(arrival, slurmd, target.version()))));
  }

  private CompletableFuture<Void> serve(
      Inbound.Arrival arrival, NodeDirectory.Slurmd slurmd, SlurmVersion cluster)
      throws AuthFailure {
    Release controller = cluster.release();
    Frame frame = arrival.frame();
    Command sender =
        new Command(
            requireNonNull(verification).finish(frame.body()),
            frame.header().release(),
            parts.core().site().get());
    command = sender;
    Release spoken = slurmd.release().filter(controller::accepts).orElse(controller);
    if (!parts.relays(sender.release(), controller)
        && !NodeRequests.wouldHang(frame.header(), spoken)) {
      return passThrough(frame, slurmd.resolve());
    }
    asked = NodeRequests.decode(frame);
    NodeRequests.Translated request = requests.translate(sender, asked, spoken);
    EarlyLaunchFlags.renumber(request.message(), cluster);
    Outgoing outgoing =
        Frames.encode(
            request.message(),
            request.release(),
            (head, body) ->
                site.authenticator()
                    .signer()
                    .request(sender.caller(), Fanout.request(frame.header(), head), body));
    InetSocketAddress address = slurmd.resolve();
    Duration patience = site.messageTimeout().multipliedBy(PATIENCE_IN_MESSAGE_TIMEOUTS);
    return persisting(
            () ->
                new Exchange(parts.core().transport(), site, sender.caller(), arrival.memory())
                    .run(address, outgoing, patience),
            CONNECT_ATTEMPTS)
        .thenCompose(answer -> answer.map(body -> translate(sender, answer, body)))
        .thenCompose(reply -> reply.send(client, parts.core().limits().idle()))
        .thenRun(() -> Channels.close(client));
  }

  /** The node reads this client, and answers it in its own release. */
  private CompletableFuture<Void> passThrough(Frame frame, InetSocketAddress address) {
    Splice.pause(client);
    return persisting(
            () ->
                Splice.connect(
                    parts.core().transport(),
                    client,
                    address,
                    () -> Unpooled.wrappedBuffer(frame.head().encode(), frame.body())),
            CONNECT_ATTEMPTS)
        .thenCompose(opened -> Futures.of(opened.closeFuture()))
        .thenAccept(closed -> {});
  }

  /** Commands ride out a restart of slurmd by connecting again, so we do. */
  private <T> CompletableFuture<T> persisting(
      Supplier<CompletableFuture<T>> attempt, int attempts) {
    return attempt
        .get()
        .exceptionallyCompose(
            thrown ->
                attempts > 1 && client.isActive() && Failure.is(thrown, Failure.Kind.UNREACHABLE)
                    ? new CompletableFuture<Boolean>()
                        .completeOnTimeout(true, RETRY_PAUSE.toMillis(), TimeUnit.MILLISECONDS)
                        .thenComposeAsync(
                            paused -> persisting(attempt, attempts - 1), client.eventLoop())
                    : CompletableFuture.failedFuture(thrown));
  }

  private Outgoing translate(Command sender, Answer answer, byte[] body) throws AuthFailure {
    Header answered = answer.header();
    if (!REPLIES.contains(answer.type())) {
      throw new Refusal("the gateway does not pass on %s from a node".formatted(answer.type()));
    }
    Message reply =
        sender.fromDaemon(
            Message.decode(answer.type(), answered.release(), body), answered.release());
    return Frames.encode(
        // Older commands take only a bare code from a node. The text goes to the node's log too.
        reply.type().equals(WITH_TEXT)
            ? Frames.returnCode(reply.body().number("return_code"))
            : reply,
        sender.release(),
        (head, bytes) ->
            site.authenticator()
                .signer()
                .reply(sender.caller(), Fanout.reply(sender, answered, head), bytes));
  }

  /** The answer to a launch has no room for a reason, so that goes to srun as a message. */
  private CompletableFuture<Void> refuse(Throwable thrown) throws AuthFailure {
    if (header != null) {
      parts.log(verification == null ? null : verification.uid(), header.release(), header, thrown);
    }
    Command sender = command;
    if (sender == null) {
      return CompletableFuture.completedFuture(null);
    }
    Rejection rejection = Rejection.of(thrown);
    long code =
        Futures.cause(thrown) instanceof Failure
            ? Layouts.shipped()
                .table("ErrorCode")
                .number("SLURM_COMMUNICATIONS_CONNECTION_ERROR", sender.release())
            : rejection.message(sender.release()).body().number("return_code");
    Outgoing reply =
        Frames.encode(
            header != null && NodeRequests.showsReason(header)
                ? rejection.message(sender.release())
                : Frames.returnCode(code),
            sender.release(),
            (head, body) -> site.authenticator().signer().reply(sender.caller(), head, body));
    return Futures.attempt(() -> requests.explain(sender, asked, rejection.text()))
        .handle((told, untold) -> reply)
        .thenCompose(outgoing -> outgoing.send(client, parts.core().limits().idle()));
  }
}
