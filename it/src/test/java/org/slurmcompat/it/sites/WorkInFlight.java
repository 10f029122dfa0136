package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;

/** A running srun, a waiting srun and an salloc's shell, which all go on when they are told to. */
final class WorkInFlight {
  private static final int LINES = 20_000;
  private static final String PAUSE = "touch paused; until [ -e /home/go ]; do sleep 0.2; done";

  private final Shell own;
  private final CompletableFuture<Result> running;
  private final CompletableFuture<Result> waiting;
  private final CompletableFuture<Result> allocation;

  WorkInFlight(ServiceSite site) {
    own = site.cluster.own();
    own.output(ROOT, "rm -f /home/go /home/*/paused");
    running = site.host.start(ALICE, "srun -Q sh -c 'echo 0; %s; seq %d'".formatted(PAUSE, LINES));
    waiting = site.host.start(ALICE, "srun -Q --hold -w n1 hostname");
    allocation = site.host.start(BOB, "salloc -Q -w n2 sh -c '%s; srun hostname'".formatted(PAUSE));
    own.await(
        ROOT, "ls /home/{alice,bob}/paused >/dev/null && squeue -h -t PD -o %r", "JobHeldUser");
  }

  void assertThatAllEndWhole() {
    String lines =
        IntStream.rangeClosed(0, LINES).mapToObj(line -> line + "\n").collect(Collectors.joining());
    assertThatTheOthersEndWhole();
    assertThat(running.join()).isEqualTo(new Result(0, lines, ""));
    awaitNoJob();
  }

  /** The running step must end by itself: it is not told to go on before that. */
  void assertThatOnlyTheRunningStepFails() {
    Result result = running.join();
    assertThat(result.exit()).as("%s", result).isNotIn(0, Shell.TIMED_OUT);
    assertThat(result.err()).contains("error");
    assertThatTheOthersEndWhole();
    awaitNoJob();
  }

  private void assertThatTheOthersEndWhole() {
    own.output(ROOT, "touch /home/go; scontrol release $(squeue -h -t PD -o %i)");
    assertThat(waiting.join()).isEqualTo(new Result(0, "n1\n", ""));
    assertThat(allocation.join()).isEqualTo(new Result(0, "n2\n", ""));
  }

  private void awaitNoJob() {
    own.await(ROOT, "squeue -h", "");
  }
}
