package org.slurmcompat.gateway.pipeline;

import io.netty.channel.Channel;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Connections;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;

/** Takes the one message of a connection through the stages, whichever door it came to. */
public final class Pipeline {
  private final Core core;
  private final Door door;
  private final Channel channel;
  private final Admission admission;
  private final long began = System.nanoTime();
  private @Nullable Request request;

  private Pipeline(Core core, Connections connections, Door door, Channel channel) {
    this.core = core;
    this.door = door;
    this.channel = channel;
    this.admission = new Admission(core, connections, channel, door);
  }

  /** Serves a connection that {@code connections} has accepted, and closes it. */
  public static void serve(Core core, Connections connections, Door door, Channel channel) {
    new Pipeline(core, connections, door, channel).run();
  }

  private void run() {
    CompletableFuture<Void> done =
        admission
            .read()
            .thenCompose(
                Futures.checked(
                    admitted -> {
                      request = admitted;
                      Routing.requireRoute(admitted.body(), door.route());
                      return door.serve(admitted);
                    }))
            .exceptionallyCompose(thrown -> refuse(Futures.cause(thrown)))
            .thenCompose(
                reply ->
                    reply
                        .map(message -> message.send(channel, core.limits().idle()))
                        .orElseGet(Futures::done));
    Futures.whenDone(done, unused -> end());
  }

  private CompletableFuture<Optional<Outgoing>> refuse(Throwable cause) {
    Header header = admission.head().map(FrameHead::header).orElse(null);
    if (header == null) {
      // Anyone may probe a port that is open to the network.
      if (door.route() == Route.CONTROLLER) {
        core.refusals().report(cause, null, null, null, null);
      }
      return CompletableFuture.completedFuture(Optional.empty());
    }
    Optional<Message> later = door.putOff(cause, header);
    if (later.isEmpty() && !door.expects(cause)) {
      core.refusals()
          .report(
              cause,
              admission.uid(),
              door.commandRelease(header),
              door.farRelease(),
              Body.typeOf(header));
    }
    return (later.isPresent()
            ? CompletableFuture.completedFuture(later)
            : door.refusal(cause, header, request))
        .thenApply(
            refusal ->
                refusal.flatMap(message -> admission.tell(Body.of(message, header.release()))));
  }

  private void end() {
    admission.close();
    if (door.route() == Route.CONTROLLER || door.route() == Route.NODE) {
      admission
          .head()
          .ifPresent(
              head -> core.usage().request(head.header().release(), System.nanoTime() - began));
    }
    Channels.close(channel);
  }
}
