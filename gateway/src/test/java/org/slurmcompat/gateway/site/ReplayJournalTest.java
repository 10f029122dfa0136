package org.slurmcompat.gateway.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmcompat.codecs.auth.AuthPolicy;
import org.slurmcompat.codecs.auth.Authenticator;
import org.slurmcompat.codecs.auth.Keys;
import org.slurmcompat.codecs.auth.ReplayCache;
import org.slurmcompat.codecs.munge.MungeKey;

class ReplayJournalTest {
  @TempDir Path state;
  private Instant now = Instant.ofEpochSecond(3000);
  private final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);

  private long rememberedByTheNextProcess() throws IOException {
    try (ReplayJournal journal = new ReplayJournal(state, clock)) {
      ReplayCache cache = new ReplayCache(100, clock, journal, Instant.EPOCH);
      journal.restoreInto(cache);
      return new Authenticator(
              Keys.of(MungeKey.of(new byte[32])), new AuthPolicy(0, 0, false, false), clock, cache)
          .rememberedCredentials();
    }
  }

  private void append(long expires) throws IOException {
    try (ReplayJournal journal = new ReplayJournal(state, clock)) {
      journal.restoreInto(new ReplayCache(100, clock, journal, Instant.EPOCH));
      journal.append(UUID.randomUUID(), 1001, expires);
    }
  }

  @Test
  void anEntryThatWasCutShortSpoilsNoOther() throws IOException {
    append(3300);
    Files.write(state.resolve("used-credentials-1/11"), new byte[5], StandardOpenOption.APPEND);
    append(3301);

    assertThat(rememberedByTheNextProcess()).isEqualTo(2);
  }

  @Test
  void filesGoOnceTheirCredentialsHaveExpired() throws IOException {
    append(3300);
    now = now.plusSeconds(1000);
    append(4300);

    assertThat(state.resolve("used-credentials-1").toFile().list())
        .containsExactlyInAnyOrder("lock", "14");
  }
}
