package org.slurmcompat.it.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Host;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Poll;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;

/** What becomes of commands in flight when the gateway is replaced, stopped or killed. */
class RestartIT {
  private static final String BOTH_DIRECTIONS = "24.11:22.05,20.11:24.11";

  /** The clusters are this class's own, since their gateways come and go. */
  private static final Spec SPEC =
      Spec.ACCOUNTING.with(
          "MessageTimeout=6",
          "SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1,bf_interval=1");

  private Cluster cluster;
  private Shell client;
  private Work work;

  private void use(Pair pair) {
    cluster = pair.cluster(SPEC);
    client = cluster.foreign(pair.client());
    cluster.gateway().start();
    work = new Work(cluster, client);
  }

  @AfterEach
  void cancelWhatAFailureLeft() {
    cluster.cancelAllJobs();
  }

  @EachPair(byDefault = BOTH_DIRECTIONS)
  void aPlannedRestartDisturbsNothing(Pair pair) {
    use(pair);
    CompletableFuture<Result> running = work.runningStep();
    CompletableFuture<Result> shell = work.shell();
    CompletableFuture<Result> waitingSrun = work.waiting("srun", "one");
    CompletableFuture<Result> waitingSalloc = work.waiting("salloc", "two");
    CompletableFuture<Result> prompt = work.prompt();
    CompletableFuture<Result> stream =
        client.start(
            BOB,
            "set -e; rm -f enough; until [ -e enough ]; do sinfo; sacct -X; srun --mem=10 echo x | grep x; done");

    cluster.gateway().replace();
    cluster.gateway().replace();

    assertThat(client.output(ALICE, "squeue -h -u alice -o %j | sort | xargs"))
        .isEqualTo("one running shell two");
    cluster.own().output(BOB, "touch enough");
    work.touch("go");
    work.release("one");
    work.release("two");
    assertWhole(stream, "x");
    assertWhole(running, "before\nbefore\nafter\nafter\n");
    assertWhole(shell, "inner");
    assertWhole(waitingSrun, "one");
    assertWhole(waitingSalloc, "two");
    assertWhole(prompt, "lab");
    work.awaitNoJob();
    assertThat(
            cluster
                .own()
                .output(
                    ALICE,
                    "squeue -h -t all -n running,shell,one,two -S -i -o %T | head -4 | uniq"))
        .isEqualTo("COMPLETED");
    cluster.tools().await(ROOT, "pgrep -c -u compat java", "1");
  }

  @EachPair(byDefault = BOTH_DIRECTIONS)
  void afterACrashEveryCommandGoesOnOrEndsWithAnError(Pair pair) {
    use(pair);
    CompletableFuture<Result> running = work.runningStep();
    CompletableFuture<Result> shell = work.shell();
    CompletableFuture<Result> leaving = work.shellUntil("leave");
    CompletableFuture<Result> stillWaiting = work.waiting("srun", "later");
    CompletableFuture<Result> missedItsStart = work.waiting("srun", "meanwhile");
    CompletableFuture<Result> missedItsEnd = work.waiting("salloc", "cancelled");

    cluster.gateway().kill();
    work.release("meanwhile");
    cluster.own().output(ALICE, "scancel -n cancelled");
    work.touch("leave");
    leaving.join();
    cluster.gateway().start();

    assertEndedWithError(running, "the step's output is incomplete");
    assertEndedWithError(missedItsEnd, "");
    Result missed = missedItsStart.join();
    assertThat(missed.exit()).as(missed.err()).isNotEqualTo(Shell.TIMED_OUT);
    assertThat(missed.exit() == 0)
        .as(missed.toString())
        .isEqualTo(missed.out().contains("meanwhile"));
    work.touch("go");
    work.release("later");
    assertWhole(shell, "inner");
    assertWhole(stillWaiting, "later");
    work.awaitNoJob();
    assertThat(cluster.gateway().log()).contains("whose command could not do so");
  }

  @EachPair(byDefault = "24.11:22.05")
  void noStepThatLostOutputInACrashExitsWithZero(Pair pair) {
    use(pair);
    CompletableFuture<Result> running = work.runningStep();
    CompletableFuture<Result> congested = work.congestedStep();

    cluster.gateway().kill();
    work.touch("go");
    cluster.on(Host.N1).await(ROOT, "pgrep -fc 'echo befor[e]; .* echo after$' | cat", "0");
    cluster.gateway().start();

    assertEndedWithError(running, "the step's output is incomplete");
    assertEndedWithError(congested, "the step's output is incomplete");
    work.awaitNoJob();
  }

  @EachPair(byDefault = "24.11:22.05")
  void aPlainStopServesUntilItEndsAndCutsOnlyWhatRuns(Pair pair) {
    use(pair);
    CompletableFuture<Result> prompt = work.prompt();
    cluster.gateway().stop();
    assertThat(cluster.gateway().log()).doesNotContain("outlasted the time to stop");
    cluster.gateway().start("--drain", "5");
    CompletableFuture<Result> running = work.runningStep();
    CompletableFuture<Result> shell = work.shell();

    cluster.gateway().signal("TERM");

    assertThat(client.output(BOB, "sinfo -h -p main -o %D | wc -l")).isNotEqualTo("0");
    assertEndedWithError(running, "the gateway is being stopped");
    cluster.own().await(ALICE, "squeue -h -o %j", "shell");
    Poll.until("the gateway's end", cluster.gateway()::isRunning, isRunning -> !isRunning);
    cluster.gateway().start();
    work.touch("go");
    assertWhole(shell, "inner");
    assertWhole(prompt, "lab");
    work.awaitNoJob();
  }

  /** Its callbacks do not pass the gateway, but it needs the gateway to give its job back. */
  @EachPair(byDefault = "20.11:22.05")
  void theJobOfAClientThatTheControllerAcceptsIsReleasedToo(Pair pair) {
    use(pair);
    CompletableFuture<Result> leaving = work.shellUntil("leave");
    client.output(ALICE, "salloc --no-shell -n1 --mem=10 -J kept");

    cluster.gateway().kill();
    work.touch("leave");
    leaving.join();
    cluster.gateway().start();

    cluster.own().await(ALICE, "squeue -h -o %j", "kept");
  }

  private void assertWhole(CompletableFuture<Result> command, String output) {
    Result result = command.join();
    assertThat(result.exit()).as("%s%n%s", result, cluster.gateway().log()).isZero();
    assertThat(result.out()).contains(output);
    assertThat(result.err()).doesNotContain("error");
  }

  private void assertEndedWithError(CompletableFuture<Result> command, String error) {
    Result result = command.join();
    assertThat(result.exit())
        .as("%s%n%s", result, cluster.gateway().log())
        .isNotIn(0, Shell.TIMED_OUT);
    assertThat(result.err()).contains(error);
  }
}
