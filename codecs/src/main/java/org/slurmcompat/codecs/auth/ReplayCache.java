package org.slurmcompat.codecs.auth;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/**
 * Remembers each credential until it has expired. Nothing leaves for lack of room: a uid is refused
 * once it holds as many entries as are still free, so that it can take at most half of what the
 * others left.
 */
public final class ReplayCache {
  /** Covers the time between the check of a lifetime and the look-up here. */
  private static final long MARGIN_SECONDS = 10;

  private record Use(long uid, long expires) {}

  /** Keeps what the cache admits for the next process. */
  public interface Journal {
    Journal NONE = (id, uid, expires) -> {};

    void append(UUID id, long uid, long expires) throws IOException;
  }

  private final int capacity;
  private final Journal journal;
  private final long remembersFrom;
  private final Cache<UUID, Use> seen;
  private final Map<Long, Integer> heldByUid = new HashMap<>();

  ReplayCache(int capacity, Clock clock) {
    this(capacity, clock, Journal.NONE, Instant.EPOCH);
  }

  /** Credentials made before {@code remembersFrom} are refused: they may have been used. */
  public ReplayCache(int capacity, Clock clock, Journal journal, Instant remembersFrom) {
    this.capacity = capacity;
    this.journal = journal;
    this.remembersFrom = remembersFrom.getEpochSecond();
    // With no scheduler, and work on the calling thread, the listener runs under this lock.
    this.seen =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
            .expireAfter(Expiry.creating((UUID id, Use use) -> timeToKeep(use, clock)))
            .evictionListener(
                (id, use, cause) -> {
                  if (use != null) {
                    heldByUid.computeIfPresent(use.uid, (uid, held) -> held > 1 ? held - 1 : null);
                  }
                })
            .build();
  }

  private static Duration timeToKeep(Use use, Clock clock) {
    return Duration.ofSeconds(
        Math.max(0, use.expires - clock.instant().getEpochSecond()) + MARGIN_SECONDS);
  }

  /** Charges the entry to {@code uid}. */
  synchronized void admit(UUID id, long uid, long expires, boolean mustJournal) throws AuthFailure {
    seen.cleanUp();
    if (seen.getIfPresent(id) != null) {
      throw new AuthFailure(
          AuthFailure.Reason.REPLAYED,
          "the credential has been used before (uid %d)".formatted(uid));
    }
    if (heldByUid.getOrDefault(uid, 0) >= capacity - seen.estimatedSize()) {
      throw new AuthFailure(
          AuthFailure.Reason.REPLAY_CACHE_FULL,
          "uid %d has sent too many requests for its share of the replay cache".formatted(uid));
    }
    try {
      journal.append(id, uid, expires);
    } catch (IOException e) {
      if (mustJournal) {
        throw new AuthFailure(AuthFailure.Reason.UNAVAILABLE, String.valueOf(e.getMessage()));
      }
    }
    restore(id, uid, expires);
  }

  /** Takes back an entry of the journal. */
  public synchronized void restore(UUID id, long uid, long expires) {
    if (seen.asMap().put(id, new Use(uid, expires)) == null) {
      heldByUid.merge(uid, 1, Integer::sum);
    }
  }

  void checkRemembered(long issued) throws AuthFailure {
    if (issued < remembersFrom) {
      throw new AuthFailure(
          AuthFailure.Reason.REPLAYED,
          "the credential is older than the gateway's process, and may have been used; try again");
    }
  }

  synchronized long size() {
    seen.cleanUp();
    return seen.estimatedSize();
  }
}
