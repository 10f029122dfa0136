package org.slurmcompat.gateway.net;

import io.netty.channel.Channel;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * Counts clients' connections. One that has yet to say whose it is can never keep another out: when
 * room runs short, the oldest such connection is closed.
 */
public final class Connections {
  private final int limit;
  private final Duration patience;
  private final Set<Channel> unidentified = new LinkedHashSet<>();
  private final Map<Channel, Long> owners = new HashMap<>();
  private final Map<Long, Integer> heldByUid = new HashMap<>();

  /** Half of the limit may be unidentified, each for so long, and a quarter one user's. */
  public Connections(int limit, Duration patience) {
    this.limit = limit;
    this.patience = patience;
  }

  /** Counts a connection until it closes, which it does unless it is identified in time. */
  public void accept(Channel channel) {
    add(channel).ifPresent(Channels::close);
    Future<?> deadline =
        channel
            .eventLoop()
            .schedule(
                () -> closeIfUnidentified(channel), patience.toMillis(), TimeUnit.MILLISECONDS);
    Channels.whenClosed(
        channel,
        () -> {
          deadline.cancel(false);
          remove(channel);
        });
  }

  /** Returns the connection that has to make room. */
  private synchronized Optional<Channel> add(Channel channel) {
    unidentified.add(channel);
    if (unidentified.size() <= limit / 2 && open() <= limit) {
      return Optional.empty();
    }
    Channel oldest = unidentified.iterator().next();
    unidentified.remove(oldest);
    return Optional.of(oldest);
  }

  /** Charges an accepted connection to a user, or fails as {@code BUSY}. */
  public synchronized void identify(Channel channel, long uid) {
    int share = limit / 4;
    if (heldByUid.getOrDefault(uid, 0) >= share) {
      throw new Failure(
          Failure.Kind.BUSY,
          "the gateway serves %d connections of one user at a time".formatted(share));
    }
    if (unidentified.remove(channel)) {
      owners.put(channel, uid);
      heldByUid.merge(uid, 1, Integer::sum);
    }
  }

  public synchronized int open() {
    return unidentified.size() + owners.size();
  }

  public synchronized int unidentified() {
    return unidentified.size();
  }

  /** Whether a new connection would be closed at once. */
  public synchronized boolean isFull() {
    return owners.size() >= limit;
  }

  private void closeIfUnidentified(Channel channel) {
    if (!isIdentified(channel)) {
      Channels.close(channel);
    }
  }

  private synchronized boolean isIdentified(Channel channel) {
    return owners.containsKey(channel);
  }

  private synchronized void remove(Channel channel) {
    unidentified.remove(channel);
    Long uid = owners.remove(channel);
    if (uid != null) {
      heldByUid.computeIfPresent(uid, (unused, held) -> held > 1 ? held - 1 : null);
    }
  }
}
