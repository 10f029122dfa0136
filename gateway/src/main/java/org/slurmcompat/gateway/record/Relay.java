package org.slurmcompat.gateway.record;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.HostPort;

/** Passes connections from a free loopback port to a server, unchanged, and keeps their bytes. */
public final class Relay implements AutoCloseable {
  /** Twenty listings of 20,000 jobs. */
  private static final int MAX_MEBIBYTES = 256;

  private static final int ACCEPT_TIMEOUT_MILLIS = 20;
  private static final Duration LAST_ANSWER = Duration.ofSeconds(10);

  /** A site's controllers and its slurmdbd daemons, each primary first. */
  public record Servers(List<HostPort> controllers, List<HostPort> accounting) {}

  private final List<ServerSocket> listeners = new CopyOnWriteArrayList<>();
  private final List<Thread> acceptors = new CopyOnWriteArrayList<>();
  private final List<Tap> taps = new CopyOnWriteArrayList<>();
  private final AtomicLong bytesLeft = new AtomicLong((long) MAX_MEBIBYTES << 20);
  private volatile @Nullable UnaryOperator<byte[]> rewrite;
  private volatile boolean finishing;
  private volatile @Nullable IOException acceptFailure;

  private Relay() {}

  /** Each connection goes to the first server of its kind that accepts it. */
  public static Relay to(Servers servers) throws IOException {
    // Slurm has no IPv6 before 20.11.
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    Relay relay = new Relay();
    relay.listen(new ServerSocket(0, 0, loopback), dialled -> servers, true);
    return relay;
  }

  public HostPort address() {
    ServerSocket first = listeners.get(0);
    return new HostPort(first.getInetAddress().getHostAddress(), first.getLocalPort());
  }

  /** Relays a further port, by the address that was dialled. Its servers may be gone. */
  public void alsoFrom(ServerSocket listener, Function<InetAddress, List<HostPort>> servers)
      throws IOException {
    listen(listener, dialled -> new Servers(servers.apply(dialled), List.of()), false);
  }

  /** Changes each connection's first frame on its way. What is kept is the original. */
  public void rewriteRequests(UnaryOperator<byte[]> change) {
    rewrite = change;
  }

  private void listen(
      ServerSocket listener, Function<InetAddress, Servers> servers, boolean mustReach)
      throws IOException {
    listeners.add(listener);
    listener.setSoTimeout(ACCEPT_TIMEOUT_MILLIS);
    Thread acceptor = daemon(() -> accept(listener, servers, mustReach));
    acceptors.add(acceptor);
    acceptor.start();
  }

  /**
   * Stops accepting, and gives the traffic of each connection in the order of opening.
   *
   * @throws IOException if a connection reached no server, or there was too much to keep
   */
  public List<Traffic> finish() throws IOException, InterruptedException {
    finishing = true;
    for (Thread acceptor : acceptors) {
      acceptor.join();
    }
    if (acceptFailure != null) {
      throw acceptFailure;
    }
    Instant deadline = Instant.now().plus(LAST_ANSWER);
    List<Traffic> traffic = new ArrayList<>();
    for (Tap tap : taps) {
      traffic.add(tap.finish(deadline));
    }
    if (bytesLeft.get() < 0) {
      throw new IOException(
          "the traffic is above a recording's limit of %d MiB".formatted(MAX_MEBIBYTES));
    }
    return traffic;
  }

  @Override
  public void close() throws IOException {
    for (ServerSocket listener : listeners) {
      listener.close();
    }
    taps.forEach(Tap::hangUp);
  }

  /** Ends only on an empty backlog: a command may connect, write and exit before it is accepted. */
  private void accept(
      ServerSocket listener, Function<InetAddress, Servers> servers, boolean mustReach) {
    while (true) {
      boolean isLastLook = finishing;
      try {
        Socket client = listener.accept();
        Tap.Route route =
            new Tap.Route(servers.apply(client.getLocalAddress()), mustReach, rewrite);
        taps.add(Tap.start(client, route, bytesLeft));
      } catch (SocketTimeoutException nobodyWaits) {
        if (isLastLook) {
          return;
        }
      } catch (IOException e) {
        acceptFailure = e;
        return;
      }
    }
  }

  static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "record");
    thread.setDaemon(true);
    return thread;
  }
}
