package org.slurmcompat.gateway.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmcompat.codecs.auth.AuthPolicy;
import org.slurmcompat.codecs.auth.Authenticator;
import org.slurmcompat.codecs.auth.Keys;
import org.slurmcompat.codecs.auth.ReplayCache;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.ledger.Ledger;
import org.slurmcompat.gateway.ledger.Note;
import org.slurmcompat.gateway.site.ReplayJournal;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.gateway.site.SiteFiles;

/**
 * A state directory as gateways left it in the lab, under a throw-away key. 0.1.0 wrote its
 * used-credentials-1, when it served used-request.
 */
class StoredStateTest {
  private static final Path STORED = Path.of("src/test/resources/stored");
  private static final Clock THEN =
      Clock.fixed(Instant.ofEpochSecond(1_798_505_720), ZoneOffset.UTC);

  @TempDir Path state;

  @BeforeEach
  void copyIt() throws IOException {
    Path original = STORED.resolve("state");
    try (Stream<Path> files = Files.walk(original)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, state.resolve(original.relativize(file)));
      }
    }
  }

  @Test
  void aCredentialThatTheFirstReleaseNotedStaysUsed() throws Exception {
    Frame request = Frame.decode(Files.readAllBytes(STORED.resolve("used-request")));
    Keys keys = Keys.of(MungeKey.load(STORED.resolve("munge.key")));
    AuthPolicy policy = new AuthPolicy(64030, 0, false, false);
    assertThat(new Authenticator(keys, policy, THEN).verifyRequest(request).uid()).isEqualTo(1001);

    try (ReplayJournal journal = new ReplayJournal(state, THEN)) {
      ReplayCache cache = new ReplayCache(100, THEN, journal, Instant.EPOCH);
      journal.restoreInto(cache);

      assertThatThrownBy(() -> new Authenticator(keys, policy, THEN, cache).verifyRequest(request))
          .hasMessageContaining("has been used before");
    }
  }

  @Test
  void theNotesOfVersionOneOpenWhole() throws Exception {
    Path conf =
        Files.writeString(state.resolve("slurm.conf"), "ClusterName=lab\nSlurmctldHost=ctl\n");

    try (Ledger ledger = new Ledger(state)) {
      List<Ledger.Page> pages =
          ledger.adopt(Site.load(new SiteFiles(conf, STORED.resolve("munge.key"), null)));

      assertThat(pages).map(page -> page.party().uid()).containsExactly(1001L, 1001L);
      assertThat(pages)
          .map(Ledger.Page::note)
          .satisfiesExactlyInAnyOrder(
              allocation -> {
                assertThat(allocation.work()).isEqualTo(Note.Work.ofJob(5));
                assertThat(allocation.decodeRequest().orElseThrow().body().text("name"))
                    .isEqualTo("stored");
                assertThat(allocation.ports())
                    .map(Note.Stand::use)
                    .containsExactlyInAnyOrder(Note.Use.GRANT, Note.Use.MESSAGES);
              },
              launch -> {
                assertThat(launch.work()).isEqualTo(new Note.Work(4, 0, 0xfffffffeL, 1));
                assertThat(launch.ports())
                    .allMatch(port -> port.standIn() > 0 && port.listener().inode() > 0);
              });
    }
  }

  @Test
  void anAwaitedStepOfVersionOneOpensWhole() throws IOException {
    assertThat(new OwnJobs(state).find(1001, 9))
        .isEqualTo(
            new Struct()
                .set("cpus_per_task", 2)
                .set("shared", 65534)
                .set("ntasks_per_core", 65534)
                .set("num_tasks", 0xfffffffeL));
  }

  @Test
  void anAwaitedStepOfVersionTwoOpensWhole() throws IOException {
    assertThat(new OwnJobs(state).find(1001, 10))
        .isEqualTo(
            new Struct()
                .set("cpus_per_task", 2)
                .set("shared", 65534)
                .set("ntasks_per_core", 1)
                .set("num_tasks", 0xfffffffeL));
  }

  @Test
  void anAwaitedStepOfVersionThreeOpensWhole() throws IOException {
    assertThat(new OwnJobs(state).find(1001, 11))
        .isEqualTo(
            new Struct()
                .set("cpus_per_task", 2)
                .set("shared", 65534)
                .set("ntasks_per_core", 1)
                .set("num_tasks", 8));
  }

  @Test
  void aStepOfAnyVersionIsForgottenOnceItExists() throws IOException {
    OwnJobs jobs = new OwnJobs(state);
    for (long job = 9; job <= 11; job++) {
      jobs.remove(1001, job);
      assertThat(jobs.find(1001, job)).isNull();
    }
  }
}
