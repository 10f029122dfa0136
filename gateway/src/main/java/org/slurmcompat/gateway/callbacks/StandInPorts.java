package org.slurmcompat.gateway.callbacks;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.matrix.conf.PortRange;

/** The ports that the gateway opens in place of commands' own. */
final class StandInPorts {
  /** An srun with an allocation of its own takes five. */
  private static final int PORTS_PER_USER = 8000;

  /** How long daemons may still call a port that has been closed. */
  private static final Duration CALLED_FOR = Duration.ofMinutes(2);

  private static final int EPHEMERAL_TRIES = 8;

  private final Transport transport;
  private final Supplier<Optional<PortRange>> range;
  private final Map<Long, Integer> heldByUid = new ConcurrentHashMap<>();
  private final Set<Integer> held = ConcurrentHashMap.newKeySet();
  private final Cache<Integer, Long> lastUser =
      Caffeine.newBuilder().expireAfterWrite(CALLED_FOR).build();

  StandInPorts(Transport transport, Supplier<Optional<PortRange>> range) {
    this.transport = transport;
    this.range = range;
  }

  static int numberOf(Channel standIn) {
    return ((InetSocketAddress) standIn.localAddress()).getPort();
  }

  boolean hasRoom(long uid, int ports) {
    return heldByUid.getOrDefault(uid, 0) + ports <= limit();
  }

  /** The commands draw from the same range, so one user's stand-ins get a quarter at most. */
  private int limit() {
    return Math.min(
        PORTS_PER_USER,
        range.get().map(ports -> Math.max(8, ports.count() / 4)).orElse(PORTS_PER_USER));
  }

  /** Opens a port that no other user has had of late, for as long as there is one. This blocks. */
  Channel open(long uid, Consumer<Channel> server) {
    if (!hasRoom(uid, 1)) {
      throw new Refusal(
          "the gateway keeps %d ports open for one user's salloc and srun; let some of them end"
              .formatted(limit()));
    }
    PortRange ports = range.get().orElse(null);
    Channel opened = ports == null ? ephemeral(uid, server) : within(ports, uid, server);
    return charged(uid, opened);
  }

  /** Opens the very port that an earlier process had. This blocks. */
  Optional<Channel> reopen(long uid, int port, Consumer<Channel> server) {
    return listenIfFree(port, server).map(standIn -> charged(uid, standIn));
  }

  private Optional<Channel> listenIfFree(int port, Consumer<Channel> server) {
    try {
      return Optional.of(listen(port, server));
    } catch (CompletionException taken) {
      return Optional.empty();
    }
  }

  private Channel ephemeral(long uid, Consumer<Channel> server) {
    try {
      for (int tries = 1; ; tries++) {
        Channel opened = listen(0, server);
        if (tries == EPHEMERAL_TRIES || !wasAnothers(numberOf(opened), uid)) {
          return opened;
        }
        Channels.close(opened);
      }
    } catch (CompletionException e) {
      throw new Failure(
          Failure.Kind.FAULT, "the gateway cannot open a port: " + Transport.reason(e));
    }
  }

  private Channel within(PortRange ports, long uid, Consumer<Channel> server) {
    int start = ThreadLocalRandom.current().nextInt(ports.count());
    for (boolean takesAnothers : List.of(false, true)) {
      for (int i = 0; i < ports.count(); i++) {
        int port = ports.first() + (start + i) % ports.count();
        if (!held.contains(port) && wasAnothers(port, uid) == takesAnothers) {
          Optional<Channel> opened = listenIfFree(port, server);
          if (opened.isPresent()) {
            return opened.get();
          }
        }
      }
    }
    throw new Failure(Failure.Kind.FAULT, "the gateway finds no free port in SrunPortRange");
  }

  private boolean wasAnothers(int port, long uid) {
    Long last = lastUser.getIfPresent(port);
    return last != null && last != uid;
  }

  private Channel listen(int port, Consumer<Channel> server) {
    return transport.listen(new InetSocketAddress(port), server).join();
  }

  private Channel charged(long uid, Channel standIn) {
    held.add(numberOf(standIn));
    heldByUid.merge(uid, 1, Integer::sum);
    return standIn;
  }

  void close(long uid, Channel standIn) {
    int port = numberOf(standIn);
    lastUser.put(port, uid);
    Channels.close(standIn);
    held.remove(port);
    heldByUid.computeIfPresent(uid, (unused, count) -> count > 1 ? count - 1 : null);
  }
}
