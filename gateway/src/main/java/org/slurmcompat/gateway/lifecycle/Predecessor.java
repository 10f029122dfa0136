package org.slurmcompat.gateway.lifecycle;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletionException;
import org.slurmcompat.gateway.net.Transport;

/** The gateway that has the state directory, once it has paused and given this one its sockets. */
public final class Predecessor implements AutoCloseable {
  private final Talk talk;
  private final Sockets sockets;

  private Predecessor(Talk talk, Sockets sockets) {
    this.talk = talk;
    this.sockets = sockets;
  }

  /**
   * Empty if none runs, or if it does not yield.
   *
   * @param insists whether to replace a gateway that has not been told to stop
   */
  public static Optional<Predecessor> ask(Transport transport, Path stateDirectory, boolean insists)
      throws IOException, InterruptedException {
    Talk talk;
    try {
      talk =
          transport
              .unixSockets()
              .connectTo(
                  Talk.socketIn(stateDirectory),
                  channel -> channel.pipeline().addLast(new Talk(channel)))
              .join()
              .pipeline()
              .get(Talk.class);
    } catch (CompletionException nobodyListens) {
      return Optional.empty();
    }
    if (talk == null) {
      return Optional.empty();
    }
    talk.say(insists ? Talk.TAKE_OVER : Talk.IF_STOPPING);
    OptionalInt count = talk.hear();
    if (count.isEmpty()) {
      talk.close();
      return Optional.empty();
    }
    talk.expectDescriptors();
    talk.say(Talk.SEND);
    List<Integer> received = new ArrayList<>();
    while (received.size() < count.getAsInt()) {
      received.add(
          talk.hear()
              .orElseThrow(
                  () -> new IOException("the running gateway did not hand over its sockets")));
    }
    int own = Math.min(1, received.size());
    return Optional.of(
        new Predecessor(
            talk, new Sockets(received.subList(0, own), received.subList(own, received.size()))));
  }

  public Sockets sockets() {
    return sockets;
  }

  /** This gateway serves, so the other need not. */
  public void relieve() {
    talk.say(Talk.SERVING);
  }

  @Override
  public void close() {
    talk.close();
  }
}
