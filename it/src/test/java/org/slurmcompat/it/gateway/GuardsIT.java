package org.slurmcompat.it.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.NodeAliases;

/** What the gateway refuses, and how it says so. The cluster is this class's own. */
class GuardsIT {
  private static final String STATUS = "compat status --gateway " + Cluster.GATEWAY;
  private static final String HEALTH =
      "printf 'GET /health HTTP/1.0\\r\\n\\r\\n' | socat -t 30 - TCP:127.0.0.1:7900,shut-none | head -1";

  private static Cluster cluster;
  private static Shell translated;
  private static Shell accepted;

  @BeforeAll
  static void start() {
    Spec spec =
        Spec.ACCOUNTING
            .with(
                "AuthAltTypes=auth/jwt",
                "PrivateData=jobs",
                "SchedulerParameters=max_script_size=100000000")
            .withIn("slurmdbd.conf", "CommunicationParameters=block_zero_hash");
    cluster = Cluster.start(Installation.named("22.05"), spec);
    translated = cluster.foreign(Installation.named("24.11"));
    accepted = cluster.foreign(Installation.named("20.11"));
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @AfterEach
  void cancelJobs() {
    cluster.cancelAllJobs();
  }

  private static void restart(String... arguments) {
    cluster.gateway().stop();
    cluster
        .gateway()
        .start(
            Stream.concat(Stream.of("--metrics-port", "7900"), Stream.of(arguments))
                .toArray(String[]::new));
  }

  private static void assertUnhealthy(String cause) {
    Result status = cluster.tools().run(BOB, STATUS);
    assertThat(status.exit()).isOne();
    assertThat(status.out()).contains(cause);
    assertThat(cluster.tools().output(BOB, HEALTH)).contains("503");
  }

  private static void awaitHealth() {
    cluster.tools().await(BOB, HEALTH, "HTTP/1.1 200 OK");
    cluster.tools().output(BOB, STATUS);
  }

  @Test
  void noCommandIsSentToAProcessThatHoldsANodesAddress() {
    String job =
        cluster.own().output(ALICE, "sbatch --parsable -w n1 -o /dev/null --wrap 'srun sleep 300'");
    cluster.own().await(ALICE, "squeue -h -s -o %i | grep -c '[.]0$'", "1");
    cluster.gateway().stop();
    String holder =
        "socat -u TCP-LISTEN:7819,bind=%s,fork,reuseaddr OPEN:caught,creat,append"
            .formatted(new NodeAliases().addressOf("n1"));
    cluster
        .own()
        .output(BOB, ": >caught; setsid %s >/dev/null 2>&1 & echo $! >holder".formatted(holder));
    cluster.own().await(BOB, "ss -Hltn 'sport = :7819' | wc -l", "1");
    try {
      restart();

      for (Shell client : List.of(translated, accepted)) {
        for (String command :
            List.of(
                "srun -w n1 --mem=10 true",
                "sattach JOB.0",
                "sstat -j JOB.0",
                "sbcast -j JOB /etc/hosts /tmp/copy")) {
          assertThat(client.run(ALICE, command.replace("JOB", job)).err())
              .as(command)
              .contains("cannot listen on port 7819");
        }
      }
      assertThat(cluster.own().output(BOB, "cat caught")).isEmpty();
      assertUnhealthy("cannot listen on port 7819");
    } finally {
      cluster.own().output(BOB, "kill $(<holder)");
    }
    awaitHealth();
    assertThat(accepted.output(ALICE, "srun -w n2 --mem=10 hostname")).isEqualTo("n2");
  }

  @Test
  void aFullStateDirectoryIsNamedAndFailsTheHealthCheck() {
    cluster
        .tools()
        .output(ROOT, "mkdir /run/small; mount -t tmpfs -o size=256k,mode=1777 tmpfs /run/small");
    restart("--state-dir", "/run/small");
    awaitHealth();
    cluster.tools().run(ROOT, "cat /dev/zero >/run/small/filler");

    Result refused = translated.run(ALICE, "while sinfo; do :; done >/dev/null");

    assertThat(refused.err())
        .contains("cannot write in its state directory /run/small: No space left on device");
    assertThat(accepted.run(ALICE, "while sinfo; do :; done >/dev/null").err())
        .contains("No space left on device");
    assertUnhealthy("No space left on device");
    cluster.tools().output(ROOT, "rm /run/small/filler");
    awaitHealth();
    translated.output(ALICE, "sinfo");
  }

  @Test
  void aUserReadsThatARequestIsTooLarge() {
    restart("--max-request", "1");
    String submit =
        "{ echo '#!/bin/sh'; yes '# padding' | head -c 30000000; } >large.sh; sbatch large.sh";

    for (Shell client : List.of(translated, accepted)) {
      assertThat(client.run(ALICE, submit).err())
          .contains("above the gateway's --max-request of 1 MiB");
    }
    awaitHealth();
  }

  @Test
  void onlyATokenThatTheControllerAcceptsGetsTheConfiguration() {
    restart();
    String token = translated.output(ALICE, "scontrol token").replace("SLURM_JWT=", "");
    Wire wire = new Wire(cluster);

    assertThat(wire.send(underToken("REQUEST_CONFIG", token)))
        .map(Wire::decode)
        .map(Message::type)
        .contains("RESPONSE_CONFIG");
    for (String type : List.of("REQUEST_CONFIG", "REQUEST_JOB_INFO")) {
      assertThat(Wire.decode(wire.send(underToken(type, "junk")).orElseThrow()).body().text("text"))
          .isEqualTo("the controller does not accept the token in SLURM_JWT");
    }
  }

  private static Frame underToken(String type, String token) {
    Release release = Release.V24_11;
    byte[] body = new Message(type, new Struct()).encode(release);
    return new Frame(
        Header.of(release, Layouts.shipped().messageNumber(type, release), body.length),
        new AuthBlock.Jwt(token, null),
        body);
  }

  @Test
  void slurmdbdStillBlocksAClientWhoseCredentialHoldsNoHash() {
    restart();

    assertThat(
            cluster
                .direct(Installation.named("20.11"))
                .run(ALICE, "sacctmgr -n show cluster")
                .exit())
        .isNotZero();
    assertThat(accepted.run(ALICE, "sacctmgr -n show cluster").exit()).isNotZero();
    assertThat(translated.output(ALICE, "sacctmgr -nP show cluster format=cluster"))
        .isEqualTo("lab");
  }

  @Test
  void aRightThatSacctmgrWithdrawsIsNotServedFromTheCache() {
    restart();
    cluster.own().output(ALICE, "sbatch --hold -J private --wrap true");
    cluster.own().output(ROOT, "sacctmgr -i modify user bob set adminlevel=operator");
    translated.await(BOB, "squeue -h -o %j", "private");
    cluster
        .tools()
        .await(BOB, "%s --format json | jq '.load.cachedBytes > 0'".formatted(STATUS), "true");

    translated.output(ROOT, "sacctmgr -i modify user bob set adminlevel=none");

    assertThat(
            cluster
                .tools()
                .output(BOB, "%s --format json | jq .load.cachedBytes".formatted(STATUS)))
        .isEqualTo("0");
    cluster.own().await(BOB, "squeue -h -o %j", "");
    assertThat(translated.output(BOB, "squeue -h -o %j")).isEmpty();
  }

  @Test
  void aGatewayThatIsShortOfDescriptorsSaysSo() {
    cluster.gateway().stop();
    cluster.gateway().withOpenFiles(200).start("--metrics-port", "7900");

    Result crowd =
        translated.run(
            ALICE,
            "for i in {1..40}; do timeout 60 salloc --hold -n1 true 2>>short & done; until grep ulimit short; do sleep 0.2; done");

    assertThat(crowd.out()).contains("may open 200 files");
    assertUnhealthy("may open 200 files");
    cluster.cancelAllJobs();
    awaitHealth();
  }

  @Test
  void aNativeLibraryThatCannotLoadIsNamedWithItsRemedy() {
    cluster
        .tools()
        .output(ROOT, "mkdir /run/noexec; mount -t tmpfs -o noexec,mode=1777 tmpfs /run/noexec");

    Result start =
        cluster
            .tools()
            .with("COMPAT_JAVA_OPTS", "-Djava.io.tmpdir=/run/noexec")
            .run(
                ROOT,
                "LISTEN_FDS=1 LISTEN_PID=$BASHPID exec compat serve --slurm-conf /etc/slurm/slurm.conf 3</dev/null");

    assertThat(start.exit()).isEqualTo(2);
    assertThat(start.err())
        .contains("/run/noexec", "mounted noexec", "io.netty.native.workdir")
        .doesNotContain("java.lang");
  }
}
