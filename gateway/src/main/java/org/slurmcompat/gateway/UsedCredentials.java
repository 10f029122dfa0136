package org.slurmcompat.gateway;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.Authenticator;
import org.slurmcompat.codecs.auth.ReplayCache;
import org.slurmcompat.gateway.site.ReplayJournal;

/** The replay cache of one process, and how it learns what the one before it had seen. */
record UsedCredentials(ReplayCache cache, @Nullable ReplayJournal journal, Instant remembersFrom)
    implements Closeable {

  static UsedCredentials open(@Nullable Path stateDirectory) throws IOException {
    Clock clock = Clock.systemUTC();
    int capacity = Authenticator.DEFAULT_REPLAY_CAPACITY;
    if (stateDirectory == null) {
      // Credentials tell time in seconds, and any from before this process may have been used.
      Instant from = clock.instant().truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
      return new UsedCredentials(
          new ReplayCache(capacity, clock, ReplayCache.Journal.NONE, from), null, from);
    }
    ReplayJournal journal = new ReplayJournal(stateDirectory, clock);
    ReplayCache cache = new ReplayCache(capacity, clock, journal, Instant.EPOCH);
    journal.restoreInto(cache);
    return new UsedCredentials(cache, journal, Instant.EPOCH);
  }

  /** Returns, within a second, when every new credential will be accepted. */
  void awaitReady() throws InterruptedException {
    // MUNGE reads the kernel's coarse clock, which lags by a tick.
    Thread.sleep(Math.max(0, remembersFrom.toEpochMilli() + 20 - System.currentTimeMillis()));
  }

  @Override
  public void close() throws IOException {
    if (journal != null) {
      journal.close();
    }
  }
}
