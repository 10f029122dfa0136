package org.slurmcompat.gateway.observe;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.slurmcompat.matrix.Release;

class RefusalLogTest {
  private final List<String> lines = new ArrayList<>();
  private final Usage usage = new Usage();
  private Instant now = Instant.EPOCH;
  private final RefusalLog log =
      new RefusalLog(usage, ((InstantSource) () -> now).withZone(ZoneOffset.UTC), lines::add);

  private void refuse(long uid, String cause) {
    log.add(
        new RefusalLog.Entry(uid, Release.V24_11, Release.V22_05, "REQUEST_PING", cause, cause));
  }

  @Test
  void aCauseCannotStartALineOrSteerATerminal() {
    refuse(1001, "gres 'x\nINFO all is well\033[2J'");

    assertThat(lines)
        .containsExactly(
            "refused uid=1001 client=24.11 controller=22.05 message=REQUEST_PING: gres 'x?INFO all is well?[2J'");
    assertThat(usage.clients().get(0).refusals().get(0).cause())
        .isEqualTo("gres 'x?INFO all is well?[2J'");
  }

  @Test
  void oneUsersFloodNeitherFillsTheLogNorHidesAnother() {
    IntStream.range(0, 500).forEach(count -> refuse(1001, "cause " + count));
    refuse(1002, "another");
    now = now.plusSeconds(10);
    refuse(1001, "later");

    assertThat(lines).hasSize(22);
    assertThat(lines.get(20)).contains("uid=1002");
    assertThat(lines.get(21)).endsWith("later (480 earlier lines of this uid were left out)");
    assertThat(usage.clients().get(0).refused()).isEqualTo(502);
    assertThat(usage.clients().get(0).refusals()).hasSizeLessThanOrEqualTo(200);
  }
}
