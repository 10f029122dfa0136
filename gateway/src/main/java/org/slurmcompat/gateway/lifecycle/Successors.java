package org.slurmcompat.gateway.lifecycle;

import io.netty.channel.Channel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.gateway.net.Port;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.net.UnixSockets;

/** Lets a later gateway with the same state directory take this one's place. */
public final class Successors {
  private static final Logger LOG = LoggerFactory.getLogger(Successors.class);

  /** The gateway that is asked to yield. */
  public interface Incumbent {
    /** Stops taking requests and gives up the state directory. Empty if it does not yield. */
    Optional<List<Port>> pause(boolean isInsistent) throws IOException, InterruptedException;

    void resume() throws IOException, InterruptedException;

    void retire();
  }

  private final Incumbent incumbent;
  private final Executor thread = Transport.pool("hand-over", 1);

  private Successors(Incumbent incumbent) {
    this.incumbent = incumbent;
  }

  /** A gateway that cannot be replaced in this way still serves, and says so. */
  public static void await(Transport transport, Path stateDirectory, Incumbent incumbent) {
    try {
      UnixSockets.requireNativeLibrary("that");
      Path socket = Talk.socketIn(stateDirectory);
      // Netty removes a socket's file when it closes, by when that may be a successor's.
      Path unnamed = socket.resolveSibling("new");
      Files.deleteIfExists(unnamed);
      transport.unixSockets().listenAt(unnamed, new Successors(incumbent)::accept).join();
      Files.move(unnamed, socket, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException | CompletionException e) {
      LOG.warn("no other gateway can take over from this one: {}", Transport.reason(e));
    }
  }

  private void accept(Channel channel) {
    Talk talk = new Talk(channel);
    channel.pipeline().addLast(talk);
    thread.execute(
        () -> {
          try (talk) {
            yieldTo(talk);
          } catch (IOException | InterruptedException e) {
            LOG.error("the hand-over failed: {}", e.getMessage());
          }
        });
  }

  private void yieldTo(Talk successor) throws IOException, InterruptedException {
    OptionalInt wish = successor.hear();
    Optional<List<Port>> ports =
        wish.isEmpty() ? Optional.empty() : incumbent.pause(wish.getAsInt() == Talk.TAKE_OVER);
    if (ports.isEmpty()) {
      return;
    }
    successor.say(ports.get().size());
    if (successor.hears(Talk.SEND)) {
      ports.get().forEach(successor::give);
      if (successor.hears(Talk.SERVING)) {
        incumbent.retire();
        return;
      }
    }
    LOG.warn("the new gateway did not start, so this one goes on");
    incumbent.resume();
  }
}
