package org.slurmcompat.it.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;
import static org.slurmcompat.it.steps.StepSite.TRANSLATED;
import static org.slurmcompat.it.steps.StepSite.script;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.TestMethodOrder;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.User;
import org.slurmcompat.matrix.Release;

/** salloc, srun and their kin through the gateway, beside the cluster's own. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StepsIT {
  /** The controller looks at time limits twice a minute, so the other tests run meanwhile. */
  private static final Map<Pair, CompletableFuture<Result>> CALLBACKS = new HashMap<>();

  private static CompletableFuture<Result> callbacks(Pair pair) {
    return CALLBACKS.computeIfAbsent(
        pair, unused -> StepSite.of(pair).foreign().start(ALICE, script("callbacks.sh")));
  }

  @Order(1)
  @EachPair(byDefault = TRANSLATED + ",20.11:22.05")
  void launchesTasks(Pair pair) {
    assertThat(callbacks(pair)).isNotCompletedExceptionally();

    assertThat(StepSite.of(pair).agreed(script("launch.sh")))
        .contains(
            "2: n2 2/3",
            "1: two",
            "== exit codes\n7\n2\n",
            // 19.05 picks other devices, also for its own client.
            pair.controller().release() == Release.V19_05 ? "== gres\n0,2\n" : "== gres\n2,3\n",
            "b n2",
            "caught\n5\n",
            "rank 1 sees value=n2");
  }

  @Order(2)
  @EachPair(byDefault = TRANSLATED)
  void worksInsideAnAllocationThatWasQueued(Pair pair) {
    assertThat(StepSite.of(pair).agreed(script("allocation.sh")))
        .contains(
            "n2 step 0 gpu 0",
            "daef482d6c698625ab13d987d14e8781",
            "2|n[1-2]",
            "late 1",
            "salloc ended with 4");
  }

  @Order(3)
  @EachPair(byDefault = TRANSLATED)
  void holdsATerminalSession(Pair pair) {
    assertThat(StepSite.of(pair).agreed(script("terminal.sh")).lines())
        .containsExactly("n2 24 80", "40 132", "interrupted with 130", "srun ended with 9");
  }

  /** The cluster's own srun is no measure here, since it often loses the last lines. */
  @Order(3)
  @EachPair(byDefault = TRANSLATED, translatedOnly = true)
  void endsWellWhileInputStillFlows(Pair pair) {
    String whole = "last 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20";

    assertThat(StepSite.of(pair).foreign().output(ALICE, script("unread-input.sh")).lines())
        .hasSize(10)
        .containsOnly(whole);
  }

  @Order(4)
  @EachPair(byDefault = TRANSLATED)
  void launchesInsideABatchJob(Pair pair) {
    assertThat(StepSite.of(pair).agreed(script("batch.sh")).lines())
        .filteredOn("n2 task 1/2 cpus 4 gpus 2"::equals)
        .hasSize(2);
  }

  @Order(5)
  @EachPair(byDefault = "24.11:22.05", clients = "22.05..", controllers = "22.05..24.05")
  void runsMpiRanksThatSeeEachOther(Pair pair) throws Exception {
    StepSite site = StepSite.of(pair);

    assertThat(
            site.agreed("srun -N2 -n3 --mpi=pmix %s | sort".formatted(site.compile("mpi-ranks")))
                .lines())
        .containsExactly("rank 0 of 3, sum 3", "rank 1 of 3, sum 3", "rank 2 of 3, sum 3");
  }

  @Order(5)
  @EachPair(byDefault = "24.11:22.05", controllers = "22.05")
  void passesTheBarriersOfPmi1(Pair pair) throws Exception {
    StepSite site = StepSite.of(pair);
    String program = site.compile("pmi1-ranks");

    assertThat(
            site.agreed(
                    "srun -N2 -n3 sh -c 'exec %s /usr/lib/*/libslurm.so' | sort".formatted(program))
                .lines())
        .hasSize(6)
        .contains("rank 2 has 3 keys of round 1");
  }

  @Order(6)
  @EachPair(byDefault = "24.11:22.05", clients = "24.11..", controllers = "..24.05")
  void saysWhyAStepCannotRun(Pair pair) {
    Result result = StepSite.of(pair).foreign().run(ALICE, "salloc srun --oom-kill-step=1 true");

    assertThat(result.exit()).isNotIn(0, 124);
    assertThat(result.err()).contains("--oom-kill-step needs Slurm 24.11");
  }

  @Order(7)
  @EachPair(byDefault = TRANSLATED, translatedOnly = true)
  void keepsOtherUsersOut(Pair pair) throws IOException {
    StepSite site = StepSite.of(pair);
    Shell shell = site.foreign();
    CompletableFuture<Result> step =
        shell.start(
            ALICE,
            """
            rm -f may-end
            srun -J guarded sh -c 'echo private; echo $SLURM_JOB_ID $SLURM_SRUN_COMM_PORT >/home/alice/guarded-$SLURM_JOB_ID
              until [ -e may-end ]; do sleep 0.1; done'
            """);
    String listing = "cat /home/alice/guarded-$(squeue -h -n guarded -o %i)";
    site.own().await(ROOT, listing + " | wc -w", "2");
    String[] jobAndPort = site.own().output(ROOT, listing).split(" ", -1);

    Result attached = shell.run(BOB, "sattach %s.0".formatted(jobAndPort[0]));
    for (User user : List.of(BOB, ALICE)) {
      sendMessage(site, user, jobAndPort[1]);
    }
    shell.output(ALICE, "touch may-end");

    assertThat(Integer.parseInt(jobAndPort[1])).isBetween(StepSite.FIRST_PORT, StepSite.LAST_PORT);
    assertThat(attached.out()).doesNotContain("private");
    // This is how sattach words a node's refusal.
    assertThat(attached.err()).contains("no tasks running");
    assertThat(step.join().err()).contains("from alice").doesNotContain("from bob");
  }

  /** Sends a user's message to a port of the login host, under that user's own credential. */
  private static void sendMessage(StepSite site, User user, String port) throws IOException {
    Release release = site.cluster().release();
    byte[] body =
        new Message("SRUN_USER_MSG", new Struct().set("message", "from " + user)).encode(release);
    Header header =
        Header.of(release, Layouts.shipped().messageNumber("SRUN_USER_MSG", release), body.length);
    Frame frame =
        new Frame(header, new AuthBlock.Munge(site.own().output(user, "munge -n") + "\n"), body);
    Files.write(site.cluster().directory().resolve("message"), frame.encode());
    site.own()
        .output(user, "socat -t 60 - TCP:127.0.0.1:%s,shut-none </lab/message".formatted(port));
  }

  @Order(8)
  @EachPair(byDefault = TRANSLATED + ",20.11:22.05")
  void passesOnTheControllersCallbacks(Pair pair) {
    assertThat(callbacks(pair).join().out().lines())
        .containsExactly(
            "a word for the user", "has been revoked", "received ping", "time limit to be reached");
  }

  @Order(9)
  @EachPair(byDefault = TRANSLATED)
  void leavesNothingBehindHoweverAStepEnds(Pair pair) {
    StepSite site = StepSite.of(pair);
    Shell own = site.own();
    List<CompletableFuture<Result>> killed =
        Stream.of("srun", "job")
            .map(how -> site.foreign().start(ALICE, script("endings.sh " + how)))
            .toList();
    assertThat(killed.stream().map(ending -> ending.join().out().strip()))
        .containsExactly("srun: srun failed: 1", "job: srun failed: 1");

    CompletableFuture<Result> failing = site.foreign().start(ALICE, script("endings.sh node"));
    own.await(ALICE, "rm node-may-fail", "");
    own.output(ROOT, "scontrol update node=n2 state=down reason=test");
    // It may have come back by itself.
    own.run(ROOT, "scontrol update node=n2 state=resume");
    assertThat(failing.join().out().lines())
        .containsExactly("node: srun failed: 1", "Node failure on n2");

    own.await(ROOT, "squeue -h", "");
    own.await(
        ROOT,
        "ss -Hta exclude time-wait 'sport >= :%d and sport <= :%d'"
            .formatted(StepSite.FIRST_PORT, StepSite.LAST_PORT),
        "");
    own.await(ROOT, "sinfo -h -p main -o %t", "idle");
  }
}
