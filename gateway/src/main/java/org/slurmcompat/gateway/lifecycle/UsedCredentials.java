package org.slurmcompat.gateway.lifecycle;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.Authenticator;
import org.slurmcompat.codecs.auth.ReplayCache;
import org.slurmcompat.gateway.site.ReplayJournal;

/**
 * The replay cache of one process, and the journal that it has for as long as it takes requests.
 */
public final class UsedCredentials implements Closeable {
  private static final Duration CHECKED_FOR = Duration.ofSeconds(1);

  private final Clock clock = Clock.systemUTC();
  private final Path directory;
  private final Instant remembersFrom;
  private final ReplayCache cache;
  private @Nullable ReplayJournal journal;
  private Optional<String> fault = Optional.empty();
  private long checkedAt = System.nanoTime() - CHECKED_FOR.toNanos();

  public UsedCredentials(StateDirectory state) {
    directory = state.path();
    // Credentials tell time in seconds, and any from before a journal that was lost may have been
    // used.
    remembersFrom =
        state.isGiven() || ReplayJournal.existsIn(directory)
            ? Instant.EPOCH
            : clock.instant().truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
    cache =
        new ReplayCache(Authenticator.DEFAULT_REPLAY_CAPACITY, clock, this::append, remembersFrom);
  }

  public ReplayCache cache() {
    return cache;
  }

  /**
   * Takes the journal, and returns, within a second, when every new credential will be accepted.
   */
  public void open() throws IOException, InterruptedException {
    ReplayJournal taken = new ReplayJournal(directory, clock);
    try {
      taken.restoreInto(cache);
    } finally {
      use(taken);
    }
    // MUNGE reads the kernel's coarse clock, which lags by a tick.
    Thread.sleep(Math.max(0, remembersFrom.toEpochMilli() + 20 - System.currentTimeMillis()));
  }

  private synchronized void use(ReplayJournal taken) {
    journal = taken;
  }

  private synchronized void append(UUID id, long uid, long expires) throws IOException {
    if (journal == null) {
      throw new IOException("the gateway has handed over to another; try again");
    }
    try {
      journal.append(id, uid, expires);
      fault = Optional.empty();
    } catch (IOException e) {
      fault = Optional.of(String.valueOf(e.getMessage()));
      throw e;
    }
  }

  /** Why no request can be accepted. It finds out as a request would, by noting a credential. */
  public synchronized Optional<String> fault() {
    if (System.nanoTime() - checkedAt >= CHECKED_FOR.toNanos()) {
      checkedAt = System.nanoTime();
      try {
        append(new UUID(0, 0), 0, clock.instant().plus(Duration.ofMinutes(5)).getEpochSecond());
      } catch (IOException e) {
        return Optional.of(String.valueOf(e.getMessage()));
      }
    }
    return fault;
  }

  /** Leaves the journal to another process. */
  @Override
  public synchronized void close() throws IOException {
    if (journal != null) {
      journal.close();
      journal = null;
    }
  }
}
