package org.slurmcompat.it.personal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Programs;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.UserClient;

/** An ordinary user with a client of their own, no gateway running, and no sight of munge.key. */
class PersonalIT {
  private static final String PAIR = "24.11:22.05";
  private static final String GATEWAYS = "pgrep -c -u alice -f 'compat.jar persona[l]' | cat";

  /** The cluster is this class's own, since no site gateway may start on it. */
  private static final Spec SPEC = Spec.ACCOUNTING.with("MinJobAge=3601");

  private Cluster cluster;
  private String commands;
  private Shell client;
  private Shell wrapped;

  private void use(Pair pair) {
    cluster = pair.cluster(SPEC);
    commands = UserClient.commands(cluster, pair.client());
    client = UserClient.shell(cluster, pair.client());
    client.output(
        ALICE, "test ! -r /etc/munge/munge.key; compat wrap --into ~/wrapped " + commands);
    wrapped =
        client.with(
            "PATH", "/home/alice/wrapped:%s:/usr/local/bin:/usr/bin:/bin".formatted(commands));
  }

  @AfterEach
  void cancelJobs() {
    cluster.cancelAllJobs();
  }

  private void stop() {
    client.output(ALICE, "compat stop");
    client.await(ALICE, GATEWAYS, "0");
  }

  @EachPair(byDefault = PAIR, translatedOnly = true, controllers = "22.05")
  void oneCommandGivesAWorkingCluster(Pair pair) {
    use(pair);
    assertThat(
            client.run(ALICE, "SLURM_CONF=<(grep -v PluginDir /etc/slurm/slurm.conf) sinfo").exit())
        .isNotZero();

    assertThat(client.output(ALICE, "compat run -- sinfo -h -p main -o %D")).isEqualTo("2");
    assertThat(client.output(ALICE, "compat run -- srun -N2 hostname | sort")).isEqualTo("n1\nn2");
    assertThat(client.output(ALICE, "compat run -- sh -c 'salloc -Q -N2 srun -l hostname' | sort"))
        .isEqualTo("0: n1\n1: n2");
    client.await(ALICE, "compat run -- sacct -PnX -o state --name hostname | uniq", "COMPLETED");
    assertThat(client.output(ALICE, "compat status")).contains("Slurm " + pair.controller());
    assertThat(client.output(ALICE, GATEWAYS)).isEqualTo("1");
  }

  /** The scripts of StepsIT: launches, MPI, sattach, sbcast and sstat. */
  @EachPair(byDefault = PAIR, translatedOnly = true, controllers = "22.05")
  void itCarriesWhatTheSitesGatewayDoes(Pair pair) {
    use(pair);
    String scripts = "/opt/project/it/src/test/resources/steps/";

    for (String script : List.of("launch.sh", "allocation.sh", "terminal.sh")) {
      Result expected = cluster.own().run(ALICE, "bash " + scripts + script);
      Result actual = wrapped.run(ALICE, "bash " + scripts + script);
      assertThat(actual.out()).as(actual.err()).isNotEmpty().isEqualTo(expected.out());
    }
  }

  @EachPair(byDefault = PAIR, translatedOnly = true, clients = "22.05..", controllers = "22.05")
  void mpiRanksSeeEachOther(Pair pair) throws Exception {
    use(pair);
    stop();
    // The PMIx of Debian 12. Only its own container has the client's library for that.
    cluster
        .tools()
        .with("COMPAT_PMIX_VERSION", "4")
        .output(ALICE, "compat run --release %s -- true".formatted(pair.client()));
    Shell foreign = UserClient.throughPersonalGateway(cluster, pair.client(), ALICE);

    assertThat(
            foreign
                .output(
                    ALICE,
                    "srun -N2 -n3 --mpi=pmix %s | sort"
                        .formatted(Programs.compile("mpi-ranks", cluster)))
                .lines())
        .containsExactly("rank 0 of 3, sum 3", "rank 1 of 3, sum 3", "rank 2 of 3, sum 3");
    assertThat(
            foreign
                .output(
                    ALICE,
                    "srun -N2 -n3 sh -c 'exec %s /usr/lib/*/libslurm.so'"
                        .formatted(Programs.compile("pmi1-ranks", cluster)))
                .lines())
        .contains("rank 2 has 3 keys of round 1");
  }

  @EachPair(byDefault = PAIR, translatedOnly = true, controllers = "22.05")
  void itGainsNoRightAndServesNobodyElse(Pair pair) {
    use(pair);
    String conf = wrapped.output(ALICE, "compat run -- sh -c 'cat $SLURM_CONF'");
    String port = conf.replaceFirst("(?s).*SlurmctldPort=(\\d+).*", "$1");

    assertThat(wrapped.run(ALICE, "scontrol update partition=short maxtime=45").err())
        .contains("Invalid user id");
    assertThat(wrapped.run(ALICE, "sacctmgr -i add account stolen").exit()).isNotZero();
    for (String reader : List.of("alice", "bob")) {
      Result theirs =
          client.run(
              BOB,
              "echo %s | sed '/^Slurmd*User=/s/=.*/=%s/' >borrowed.conf; SLURM_CONF=borrowed.conf sbatch -H --wrap true"
                  .formatted(Shell.quote(conf), reader));
      assertThat(theirs.err()).contains("this is the personal gateway of uid");
    }
    assertThat(client.run(BOB, "compat status --gateway 127.0.0.1:" + port).exit()).isEqualTo(2);
    assertThat(client.run(BOB, "ls /tmp/slurm-compat-$(id -u alice)").err())
        .contains("Permission denied");
    assertThat(cluster.own().output(ROOT, "squeue -h; sacctmgr -n show account stolen")).isEmpty();
  }

  @EachPair(byDefault = PAIR, translatedOnly = true, controllers = "22.05")
  void fiftyFirstCommandsStartOneGatewayAndAKilledOneDoesNoHarm(Pair pair) {
    use(pair);
    stop();
    String fifty = "for i in {1..50}; do sinfo -h -p main -o %D 2>&1 & done | uniq -c; wait";

    assertThat(wrapped.output(ALICE, fifty)).isEqualTo("50 2");
    assertThat(client.output(ALICE, GATEWAYS)).isEqualTo("1");
    // They start as soon as ps lacks the gateway, when its port is still open.
    String kill =
        "pid=$(cat /tmp/slurm-compat-$UID/*/gateway-*/ready); kill -KILL $pid; while [ -e /proc/$pid/exe ]; do :; done; ";
    assertThat(wrapped.output(ALICE, kill + fifty)).isEqualTo("50 2");
    // Under a command it starts again by itself, and the shell's next step finds it.
    assertThat(
            wrapped.output(
                ALICE,
                "salloc -Q bash -c 'kill -KILL $(cat /tmp/slurm-compat-$UID/*/gateway-*/ready); sleep 1; %s/srun echo whole'"
                    .formatted(commands)))
        .isEqualTo("whole");
    assertThat(client.output(ALICE, "compat stop")).startsWith("Stopped the personal gateway");
    assertThat(client.output(ALICE, "compat stop")).startsWith("No personal gateway");
  }

  @EachPair(byDefault = PAIR, translatedOnly = true, controllers = "22.05")
  void itEndsWhenIdleAndNeverUnderACommand(Pair pair) {
    use(pair);
    stop();
    Shell impatient = wrapped.with("COMPAT_IDLE_SECONDS", "1");

    assertThat(impatient.output(ALICE, "srun sh -c 'sleep 4; echo whole'")).isEqualTo("whole");
    assertThat(
            impatient.output(
                ALICE,
                "compat run -- sh -c 'sleep 4; %s/sinfo -h -p main -o %%D'".formatted(commands)))
        .isEqualTo("2");

    client.await(ALICE, GATEWAYS, "0");
  }

  @EachPair(byDefault = PAIR, translatedOnly = true, controllers = "22.05")
  void aWarmCommandStartsNoJavaAndLeavesAllElseAlone(Pair pair) {
    use(pair);
    wrapped.output(ALICE, "sinfo");
    Shell withoutJava = wrapped.with("JAVA_HOME", "/nowhere");
    String script =
        """
        greet() { echo "function $1"; }; export -f greet
        for way in '' 'compat run --'; do
          printf 'in\\n' | $way srun -Q bash -c 'cat; greet "$0"; exit 7' "a  'b\\" \\$c" 2>/dev/null
          echo $?
        done
        """;

    assertThat(withoutJava.run(ALICE, script).out())
        .isEqualTo("in\nfunction a  'b\" $c\n7\n".repeat(2));
    // The command is the very process that was started, so signals and the terminal are its own.
    assertThat(
            withoutJava.output(
                ALICE,
                "compat run -- sh -c 'echo $$' >pid & wait $!; [ $! = $(<pid) ] && echo same"))
        .isEqualTo("same");
  }

  @EachPair(byDefault = PAIR, translatedOnly = true, controllers = "22.05")
  void aCommandLearnsOfAJobsComponentsFromTheOlderVariable(Pair pair) {
    use(pair);
    assertThat(wrapped.output(ALICE, "SLURM_PACK_SIZE=2 compat run -- printenv SLURM_HET_SIZE"))
        .isEqualTo("2");
  }

  @EachPair(byDefault = PAIR, translatedOnly = true, controllers = "22.05")
  void theSameCommandsWorkInsideJobs(Pair pair) {
    use(pair);
    String script =
        """
        #!/bin/bash
        srun --version
        srun -N2 hostname | sort
        squeue -h -j $SLURM_JOB_ID -o %T
        scontrol show job $SLURM_JOB_ID | grep -o JobState=RUNNING
        sacct -PnX -j $SLURM_JOB_ID -o user
        scancel $(sbatch --parsable --hold --wrap true)
        srun -N2 -n2 sh -c 'squeue -h -j $SLURM_JOB_ID -o %T'
        srun -N1 -n1 -w n2 srun --overlap -N1 -n1 -w n1 hostname
        /opt/cluster/bin/srun -N1 -n1 -w n2 /opt/cluster/bin/squeue -h -j $SLURM_JOB_ID -o %T
        """;
    client.output(ALICE, "printf %%s %s >job.sh".formatted(Shell.quote(script)));
    String expected =
        "%s\nn1\nn2\nRUNNING\nJobState=RUNNING\nalice\nRUNNING\nRUNNING\nn1\nRUNNING"
            .formatted(pair.client());

    String underRun =
        client.output(ALICE, "compat run -- sbatch --parsable --hold -N2 -o run.out job.sh");
    String unexported =
        wrapped.output(
            ALICE,
            "sbatch --parsable --hold -w n2 --export=NONE -o none.out --wrap 'export SLURM_EXPORT_ENV=ALL PATH=/home/alice/wrapped:$PATH; srun --version; srun hostname'");
    stop();
    cluster.own().output(ALICE, "scontrol release %s,%s".formatted(underRun, unexported));

    cluster.own().await(ALICE, "squeue -h", "");
    assertThat(cluster.own().output(ALICE, "cat run.out")).endsWith(expected);
    assertThat(cluster.own().output(ALICE, "cat none.out")).endsWith(pair.client() + "\nn2");
    client.await(ALICE, GATEWAYS, "0");
  }

  @EachPair(byDefault = PAIR, translatedOnly = true, controllers = "22.05")
  void aHundredTasksShareOneGatewayThatEndsWithThem(Pair pair) {
    use(pair);
    String task =
        "squeue -h -j $SLURM_JOB_ID -o %T; cat /tmp/slurm-compat-$UID/n2@*@$SLURM_JOB_ID.*/gateway-*/ready";

    String printed =
        wrapped.output(
            ALICE, "srun -w n2 -n100 --overcommit bash -c '%s' | sort | uniq -c".formatted(task));

    assertThat(printed).matches("100 \\d+\\s+100 RUNNING");
    client.await(ALICE, GATEWAYS, "1");
  }

  @EachPair(byDefault = PAIR, translatedOnly = true, controllers = "22.05")
  void itTakesTheSitesGatewayOrNoneButNotAStrangersPort(Pair pair) {
    use(pair);
    stop();
    String conf = "compat run -- sh -c 'sinfo >/dev/null && echo $SLURM_CONF'";
    assertThat(cluster.tools().output(ALICE, conf)).isEqualTo("/etc/slurm/slurm.conf");
    assertThat(client.output(ALICE, GATEWAYS)).isEqualTo("0");

    // It passes everything to the controller, which is as well as it can answer without the key.
    client.output(
        BOB,
        "setsid socat TCP-LISTEN:6827,bind=127.0.0.1,fork,reuseaddr TCP:ctl:6817 >/dev/null 2>&1 & echo $! >relay");
    client.await(BOB, "ss -Hltn 'sport = :6827' | wc -l", "1");
    assertThat(client.output(ALICE, conf)).contains("/gateway-");
    client.output(BOB, "kill $(<relay)");
    stop();

    cluster
        .tools()
        .output(ROOT, "setsid compat serve >/lab/site.log 2>&1 & echo $! >/lab/site.pid");
    try {
      cluster.tools().await(ROOT, "grep -c 'listening on' /lab/site.log", "1");
      assertThat(client.output(ALICE, conf)).contains("/site-");
      assertThat(
              client.output(
                  ALICE,
                  "compat run -- sbatch -Q --wait -o site.out --wrap 'srun --version; srun hostname' >/dev/null; cat site.out"))
          .endsWith(pair.client() + "\nn1");
      client.await(ALICE, GATEWAYS, "0");
    } finally {
      cluster.tools().output(ROOT, "kill $(</lab/site.pid)");
    }
    cluster.tools().await(ROOT, "ss -Hltn 'sport = :6827' | wc -l", "0");
    assertThat(client.output(ALICE, conf)).contains("/gateway-");
  }

  @EachPair(byDefault = PAIR, translatedOnly = true, controllers = "22.05")
  void badInputGetsItsCauseAndARemedy(Pair pair) {
    use(pair);
    stop();
    Map<String, String> cases =
        Map.of(
            "sed '$a AuthInfo=socket=/run/no-munged' /etc/slurm/slurm.conf >down.conf; SLURM_CONF=down.conf sinfo",
            "munged does not answer at /run/no-munged",
            "SLURM_CONF=/no/slurm.conf sinfo",
            "/no/slurm.conf",
            "compat wrap --into /opt/project/wrapped " + commands,
            "Read-only file system; choose a directory that you can write",
            "compat wrap --into ~/elsewhere /etc",
            "/etc has no Slurm commands; name the directory that holds sbatch",
            "compat wrap --into %1$s %1$s".formatted(commands),
            "exists and is not from compat",
            "COMPAT_RUNTIME_DIR=/opt/project sinfo",
            "set COMPAT_RUNTIME_DIR",
            "compat run -- no-such-program",
            "it is not on PATH");

    cases.forEach(
        (command, cause) -> {
          Result result = wrapped.run(ALICE, command);
          assertThat(result.exit()).as(command).isEqualTo(2);
          assertThat(result.err()).as(command).contains(cause).hasLineCount(1);
        });
    assertThat(wrapped.with("HOME", "/opt/project").output(ALICE, "sinfo -h -p main -o %D"))
        .isEqualTo("2");
  }
}
