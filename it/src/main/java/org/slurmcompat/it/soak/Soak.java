package org.slurmcompat.it.soak;

import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Daemon;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.User;
import org.slurmcompat.it.soak.Attempt.Route;

/** One run: work and disturbances, then a stretch in which the gateway is spared, then an audit. */
final class Soak {
  /** No job waits for another, and the controller forgets none by itself. */
  static final Spec SPEC =
      Spec.ACCOUNTING.with(
          "PartitionName=main Nodes=n[1-2] Default=YES OverSubscribe=FORCE:16",
          "MinJobAge=864000",
          "MaxJobCount=1000000");

  private static final List<User> TERMINALS =
      List.of(ALICE, ALICE, ALICE, BOB, BOB, BOB, ROOT, ROOT);

  private static final String RESUME_DRAINED_NODES =
      "for node in $(sinfo -hN -p main -t drain -o %N); do scontrol update node=$node state=resume; done";

  private final Cluster cluster;
  private final Daemon gateway;
  private final Random random;
  private final Disturber disturber;
  private final List<Disturbance> disturbances = new ArrayList<>();
  private final List<Double> megabytes = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();

  Soak(Cluster cluster, long seed) {
    this.cluster = cluster;
    gateway = cluster.gateway();
    random = new Random(seed);
    disturber = new Disturber(cluster, random.nextLong());
  }

  Report run(Duration length) throws InterruptedException {
    Map<Route, Shell> routes = prepare();
    long freshDescriptors = idleDescriptors();
    Instant deadline = Instant.now().plus(length);
    ExecutorService terminals = Executors.newCachedThreadPool();
    List<Future<List<Attempt>>> workers = new ArrayList<>();
    for (User user : TERMINALS) {
      workers.add(
          terminals.submit(new Worker(workers.size(), user, routes, random.nextLong(), deadline)));
    }
    terminals.shutdown();
    disturbUntil(deadline.minus(length.multipliedBy(2).dividedBy(5)), false);
    disturbUntil(deadline, true);

    while (!terminals.awaitTermination(1, TimeUnit.SECONDS)) {
      resumeDrainedNodes();
    }
    List<Attempt> attempts = collect(workers);
    awaitRest();
    Judge judge = new Judge(disturbances, Aftermath.read(cluster.own(), gateway.log()));
    attempts.forEach(attempt -> findings.addAll(judge.judge(attempt)));
    checkTheProcesses();
    Footprint footprint = new Footprint(megabytes, freshDescriptors, idleDescriptors());
    findings.addAll(footprint.findings());
    return new Report(attempts, judge, footprint, findings);
  }

  private Map<Route, Shell> prepare() {
    cluster
        .own()
        .output(
            ROOT,
            "install -D -m 666 /dev/null %s; install -d -m 700 -o compat /lab/soak/state"
                .formatted(Work.RUNS));
    startTheGateway();
    Map<Route, Shell> routes =
        Map.of(
            Route.TRANSLATED, cluster.foreign(Installation.named("24.11")),
            Route.PASSED_ON, cluster.foreign(Installation.named("20.11")),
            Route.DIRECT, cluster.own());
    cluster.own().output(ALICE, "srun -J %s true".formatted(Work.FIRST_JOB));
    for (Shell shell : routes.values()) {
      shell.output(ALICE, "srun true");
      shell.await(ALICE, "sacct -nPX -j 1 -o JobName,State", Work.FIRST_JOB + "|COMPLETED");
    }
    return routes;
  }

  private void disturbUntil(Instant end, boolean spareTheGateway) throws InterruptedException {
    while (true) {
      for (int pause = 6 + random.nextInt(12); pause > 0; pause--) {
        if (Instant.now().isAfter(end)) {
          return;
        }
        Thread.sleep(1000);
        if (!gateway.isRunning()) {
          findings.add(Finding.fault("The gateway ended by itself at " + Instant.now()));
          startTheGateway();
        }
        resumeDrainedNodes();
        if (spareTheGateway) {
          megabytes.add(gateway.megabytes("VmRSS"));
        }
      }
      Disturbance disturbance = disturber.disturb(spareTheGateway);
      disturbances.add(disturbance);
      System.out.println(disturbance);
    }
  }

  /** A controller that has crashed gives job ids out again, and drains the nodes that object. */
  private void resumeDrainedNodes() {
    cluster.own().output(ROOT, RESUME_DRAINED_NODES);
  }

  private void startTheGateway() {
    gateway.start(Disturber.GATEWAY_OPTIONS.toArray(String[]::new));
  }

  private static List<Attempt> collect(List<Future<List<Attempt>>> workers)
      throws InterruptedException {
    List<Attempt> attempts = new ArrayList<>();
    for (Future<List<Attempt>> worker : workers) {
      try {
        attempts.addAll(worker.get());
      } catch (ExecutionException failure) {
        throw new IllegalStateException("the lab could not run a command", failure);
      }
    }
    return attempts;
  }

  /** A job that is still there afterwards is stranded, which the judge will say. */
  private void awaitRest() {
    cluster
        .own()
        .output(
            ROOT,
            "while ((SECONDS <= %d)) && [ -n \"$(squeue -ah)\" ]; do %s; sleep 1; done"
                .formatted(Judge.GRACE.toSeconds(), RESUME_DRAINED_NODES));
  }

  private void checkTheProcesses() {
    String count = "pgrep -cu compat -x java";
    String left =
        cluster
            .tools()
            .run(
                ROOT,
                "while ((SECONDS < 30 && $(%1$s) > 1)); do sleep 1; done; %1$s".formatted(count))
            .out()
            .strip();
    if (!left.equals("1")) {
      findings.add(Finding.fault(left + " gateways run when there is nothing left to carry"));
    }
  }

  /** The gateway closes a command's ports some seconds after the command has. */
  private long idleDescriptors() throws InterruptedException {
    Thread.sleep(10_000);
    return gateway.descriptors();
  }
}
