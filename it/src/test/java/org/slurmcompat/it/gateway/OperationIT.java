package org.slurmcompat.it.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Host;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;

/** What login nodes do to a daemon. The cluster is this class's own, since it gets hurt. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OperationIT {
  private static Cluster cluster;
  private static SupervisedGateway gateway;
  private static Shell client;

  @BeforeAll
  static void start() {
    cluster = Cluster.start(Installation.named("22.05"), Spec.DEFAULT);
    gateway = new SupervisedGateway(cluster, 7830, "");
    client = gateway.client("24.11");
  }

  @AfterAll
  static void stop() {
    gateway.close();
    cluster.close();
  }

  @Test
  @Order(1)
  void aHundredListingsOfAnUnchangedQueueCostOne() {
    // The controller's clock has whole seconds, so a listing in the second of a change cannot be
    // kept.
    cluster
        .own()
        .output(
            ROOT, "sbatch --hold --wrap true; scontrol setdebug debug3; sleep 4; sdiag --reset");
    int logged = cluster.controller().log().length();

    assertThat(client.output(ALICE, "for i in {1..100}; do squeue -h -o %T; done | uniq -c"))
        .isEqualTo("100 PENDING");

    assertThat(cluster.own().output(ROOT, "sdiag; scontrol setdebug info"))
        .containsPattern("REQUEST_JOB_INFO .*count:100 ");
    assertThat(
            cluster
                .controller()
                .log()
                .substring(logged)
                .lines()
                .filter(line -> line.contains("dump_jobs, no change")))
        .hasSize(99);
    cluster.own().output(ROOT, "scontrol update job=1 comment=behind-its-back");
    assertThat(client.output(ALICE, "squeue -h -o %k")).isEqualTo("behind-its-back");
  }

  @Test
  @Order(2)
  void sinfoAnswersBesideIdleAndMalformedConnections() {
    String crowd =
        """
        use IO::Socket::INET;
        $SIG{PIPE} = 'IGNORE';
        srand 5;
        sub dial { IO::Socket::INET->new('127.0.0.1:%d') or die $! }
        # The head of a frame, with a credential of 60,000 bytes that never ends.
        my $head = pack 'NnnnNnnnNN', 1e9, 0x2a00, 0, 1008, 0, 0, 0, 0, 101, 60000;
        my @held = map { my $socket = dial; syswrite $socket, $head . 'x' x 50000 if $_ %% 2; $socket } 1 .. 2000;
        until (-e 'enough') {
          syswrite $held[$_], 'x' for grep { $_ %% 2 == 0 } 0 .. $#held;
          syswrite dial(), substr($head, 0, rand 28) . pack 'C*', map { rand 256 } 1 .. 200 for 1 .. 50;
          system 'touch crowded';
          select undef, undef, undef, 0.1;
        }
        """
            .formatted(gateway.port);
    CompletableFuture<Result> crowding =
        cluster.tools().start(BOB, "perl -e " + Shell.quote(crowd));
    cluster.tools().await(BOB, "ls crowded", "crowded");

    String answers =
        client.output(ALICE, "for i in {1..20}; do sinfo -h -p main -o %D; done | uniq -c");
    cluster.tools().output(BOB, "touch enough");

    assertThat(answers).isEqualTo("20 2");
    assertThat(crowding.join().exit()).isZero();
    assertThat(Long.parseLong(gateway.run("awk '/VmHWM/ {print $2}' /proc/$pid/status")))
        .as("peak kB")
        .isLessThan(512_000);
    assertThat(gateway.log().lines().filter(line -> line.contains("refused")))
        .hasSizeBetween(1, 500);
  }

  @Test
  void aRestartRefusesNoCommand() {
    // scontrol says DOWN for a cut connection and for a slow start alike, so it outwaits the start.
    String pings =
        """
        cp -r "${SLURM_CONF%/*}" patient
        export SLURM_CONF=$PWD/patient/slurm.conf
        sed -i '/^MessageTimeout=/Id' "$SLURM_CONF"
        echo MessageTimeout=90 >>"$SLURM_CONF"
        until [ -e restarted ]; do
          SECONDS=0
          scontrol ping | grep UP || { echo "no answer after $SECONDS s" >&2; exit 1; }
          touch pinging
        done
        """;
    CompletableFuture<Result> commands = client.start(ALICE, pings);
    client.await(ALICE, "ls pinging", "pinging");
    gateway.restartBy("TERM");
    client.output(ALICE, "sinfo; touch restarted");

    assertThat(commands.join().exit()).as(commands.join().err() + gateway.log()).isZero();
    assertThat(gateway.log()).contains("stopping;");
  }

  @Test
  void sighupKeepsAGoodKeyAndTakesTheNextGoodOne() {
    gateway.run("mv munge.key aside; kill -HUP $pid");
    gateway.awaitLog(
        "not reloaded, the old configuration and key stay: the MUNGE key munge.key does not exist",
        1);
    assertThat(client.output(ALICE, "scontrol ping")).endsWith("UP");

    gateway.run("mv aside munge.key; kill -HUP $pid");
    gateway.awaitLog("reloaded the configuration and the key", 1);
    assertThat(client.output(ALICE, "scontrol ping")).endsWith("UP");
  }

  @Test
  void aControllerKilledInMidRequestIsReportedAndNotAskedTwice() {
    client.output(ALICE, "scontrol ping");
    cluster.controller().signal("STOP");
    CompletableFuture<Result> submission =
        client.start(ALICE, "sbatch --hold -J unanswered --wrap true");
    cluster
        .on(Host.CTL)
        .await(ROOT, "ss -Htn 'sport = :6817' | awk '$2 > 600 {print \"unread\"}'", "unread");
    cluster.controller().kill();
    cluster.controller().start();

    assertThat(submission.join().err()).contains("may have taken effect");
    assertThat(client.output(ALICE, "squeue -h -n unanswered")).isEmpty();
  }

  /**
   * The controller gets SIGTERM: after SIGKILL, Slurm itself forgets its last acknowledged jobs.
   */
  @Test
  void everyAcknowledgedJobExistsExactlyOnce() {
    String submissions =
        """
        submit() {
          for i in {1..500}; do
            limit=60
            ((i % 10)) || limit=0.0$((RANDOM % 3))$((RANDOM % 9 + 1))
            id=$(timeout -s KILL $limit sbatch --parsable --hold -p parked -J "f-$1-$i" --wrap true)
            [ -z "$id" ] || echo "f-$1-$i $id" >>acknowledged
            echo >>attempts
          done
        }
        for stream in a b c d; do submit $stream & done
        wait
        """;
    CompletableFuture<Result> submitting =
        client.within(Duration.ofMinutes(15)).start(ALICE, submissions);
    for (int fault = 1; fault <= 5; fault++) {
      client.await(ALICE, "[ $(wc -l <attempts) -gt %d ]".formatted(fault * 300), "");
      if (fault % 2 == 1) {
        gateway.restartBy("KILL");
      } else {
        cluster.controller().stop();
        cluster.controller().start();
      }
    }
    assertThat(submitting.join().exit()).isZero();

    List<String> acknowledged = client.output(ALICE, "cat acknowledged").lines().toList();
    List<String> held =
        cluster.own().output(ROOT, "squeue -h -p parked -o '%j %i'").lines().toList();
    assertThat(acknowledged).hasSizeGreaterThan(1500);
    assertThat(held)
        .containsAll(acknowledged)
        .map(job -> job.replaceFirst(" .*", ""))
        .doesNotHaveDuplicates();
  }
}
