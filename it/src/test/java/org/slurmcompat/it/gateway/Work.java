package org.slurmcompat.it.gateway;

import static org.slurmcompat.it.lab.User.ALICE;

import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;

/** Commands of one user that are in flight while a test does something to the gateway. */
final class Work {
  private static final String AWAIT_GO = "until [ -e go ]; do sleep 0.2; done";

  private final Cluster cluster;
  private final Shell client;
  private final String directory = "/home/alice/" + UUID.randomUUID();

  Work(Cluster cluster, Shell client) {
    this.cluster = cluster;
    this.client = client;
    client.output(ALICE, "mkdir " + directory);
  }

  /** Prints "before" on two nodes, and "after" once it may go on. */
  CompletableFuture<Result> runningStep() {
    String tasks = "echo before; touch task-$SLURM_PROCID; %s; echo after".formatted(AWAIT_GO);
    return start("srun -N2 --mem=10 -J running bash -c '%s'".formatted(tasks), "ls task-0 task-1");
  }

  /** Has more output and input on their way than any buffer holds, until it may go on. */
  CompletableFuture<Result> congestedStep() {
    String tasks = "touch congested; seq 9000000";
    return start(
        "yes | srun --mem=10 -J congested sh -c '%s' | { %s; tail -1; }; exit ${PIPESTATUS[1]}"
            .formatted(tasks, AWAIT_GO),
        "test -e congested && sleep 1");
  }

  /** Makes a step that prints "inner" once it may go on. */
  CompletableFuture<Result> shell() {
    return start(
        "salloc -n1 --mem=10 -J shell bash -c 'touch in; %s; srun echo inner'".formatted(AWAIT_GO),
        "ls in");
  }

  /** Ends without a step once the file of this name exists. */
  CompletableFuture<Result> shellUntil(String name) {
    return start(
        "salloc -n1 --mem=10 -J %1$s bash -c 'touch in-%1$s; until [ -e %1$s ]; do sleep 0.2; done'"
            .formatted(name),
        "ls in-" + name);
  }

  /** An srun or salloc that waits until {@link #release}, and then prints its job's name. */
  CompletableFuture<Result> waiting(String command, String name) {
    return start(
        "%s --hold -n1 --mem=10 -J %2$s echo %2$s 2>%2$s.err; code=$?; cat %2$s.err >&2; exit $code"
            .formatted(command, name),
        "grep -q waiting %s.err".formatted(name));
  }

  /** A sacctmgr that rests at its prompt, and lists the cluster once it may go on. */
  CompletableFuture<Result> prompt() {
    return start(
        "{ echo show user alice; %s; echo show cluster format=cluster; echo quit; } | stdbuf -oL sacctmgr -nP | tee prompt"
            .formatted(AWAIT_GO),
        "grep -q alice prompt");
  }

  /** The next three go past the gateway, which may be down. */
  void release(String name) {
    cluster.own().output(ALICE, "scontrol release $(squeue -h -n %s -o %%i)".formatted(name));
  }

  void touch(String name) {
    cluster.own().output(ALICE, "touch %s/%s".formatted(directory, name));
  }

  void awaitNoJob() {
    cluster.own().await(ALICE, "squeue -h -o '%j %T'", "");
  }

  private CompletableFuture<Result> start(String command, String sign) {
    CompletableFuture<Result> result =
        client.start(ALICE, "cd %s; %s".formatted(directory, command));
    cluster.own().await(ALICE, "cd %s; %s >/dev/null".formatted(directory, sign), "");
    return result;
  }
}
