package org.slurmcompat.gateway.steps;

import io.netty.channel.Channel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.PortRange;

/**
 * The ports that the gateway opens in place of a command's own. Each lives as long as the command
 * listens on the port that it stands in for, however the command or its job ends.
 */
final class StandIns implements AutoCloseable {
  /** An srun with an allocation of its own takes five. */
  static final int PORTS_PER_USER = 2000;

  static final int CONNECTIONS_PER_USER = 16_384;

  private static final long SWEEP_MILLIS = 500;

  /** How many looks it takes to trust that a port is not listed. */
  private static final int LOOKS = 3;

  /** What serves a stand-in's connections, given where the command listens. */
  interface Server extends Function<InetSocketAddress, Consumer<Channel>> {}

  /** A launch names the same ports once for each node. */
  private record Key(ListeningPorts.Port port, long gid, Release release, String purpose) {}

  private static final class StandIn {
    final Channel listener;
    int misses;

    StandIn(Channel listener) {
      this.listener = listener;
    }
  }

  private final Transport transport;
  private final Supplier<Optional<PortRange>> range;
  private final int portsPerUser;
  private final Map<Key, StandIn> open = new HashMap<>();
  private final ScheduledExecutorService sweeper =
      Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("stand-ins", true));

  StandIns(Transport transport, Supplier<Optional<PortRange>> range, int portsPerUser) {
    this.transport = transport;
    this.range = range;
    this.portsPerUser = portsPerUser;
    var unused =
        sweeper.scheduleWithFixedDelay(
            this::sweep, SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Where the caller listens on this port. The gateway connects to no other port of its host. */
  static InetSocketAddress locate(Command command, int port) {
    ListeningPorts.Port owned = new ListeningPorts.Port(port, command.caller().uid());
    return Stream.generate(() -> ListeningPorts.read().get(owned))
        .limit(LOOKS)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    "no process of yours listens on port %d of the gateway's host; salloc, srun and sattach need a gateway on their own host"
                        .formatted(port)));
  }

  /** The number of the stand-in for a port of the command. This blocks. */
  synchronized int open(Command command, int port, String purpose, Server server) {
    long uid = command.caller().uid();
    Key key =
        new Key(
            new ListeningPorts.Port(port, uid), command.caller().gid(), command.release(), purpose);
    StandIn standIn = open.get(key);
    if (standIn == null) {
      requireRoom(uid);
      standIn = new StandIn(listen(server.apply(locate(command, port))));
      open.put(key, standIn);
    }
    standIn.misses = 0;
    return ((InetSocketAddress) standIn.listener.localAddress()).getPort();
  }

  /** The commands draw from the same range, so one user's stand-ins get a quarter at most. */
  private void requireRoom(long uid) {
    int limit =
        Math.min(
            portsPerUser,
            range.get().map(ports -> Math.max(8, ports.count() / 4)).orElse(portsPerUser));
    for (int look = 0;
        open.keySet().stream().filter(key -> key.port.uid() == uid).count() >= limit;
        look++) {
      if (look == LOOKS) {
        throw new Refusal(
            "the gateway keeps %d ports open for one user's salloc and srun; let some of them end"
                .formatted(limit));
      }
      sweep();
    }
  }

  private Channel listen(Consumer<Channel> server) {
    PortRange ports = range.get().orElse(null);
    int count = ports == null ? 1 : ports.count();
    int start = ThreadLocalRandom.current().nextInt(count);
    String reason = "";
    for (int i = 0; i < count; i++) {
      int port = ports == null ? 0 : ports.first() + (start + i) % count;
      try {
        return transport.listen(new InetSocketAddress(port), server).join();
      } catch (CompletionException taken) {
        reason = Transport.reason(taken);
      }
    }
    throw new Refusal(
        "the gateway cannot open a port%s: %s"
            .formatted(ports == null ? "" : " in SrunPortRange", reason));
  }

  private synchronized void sweep() {
    if (open.isEmpty()) {
      return;
    }
    Set<ListeningPorts.Port> listening;
    try {
      listening = ListeningPorts.read().keySet();
    } catch (UncheckedIOException outOfDescriptors) {
      return;
    }
    open.forEach(
        (key, standIn) -> standIn.misses = listening.contains(key.port) ? 0 : standIn.misses + 1);
    open.values().stream()
        .filter(standIn -> standIn.misses >= LOOKS)
        .forEach(standIn -> Channels.close(standIn.listener));
    open.values().removeIf(standIn -> standIn.misses >= LOOKS);
  }

  @Override
  public void close() {
    sweeper.shutdownNow();
  }
}
