package org.slurmcompat.it.bench;

import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Daemon;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;

/**
 * What a large site and many steps cost the gateway. The further nodes are only in the slurm.conf
 * of the gateway and the clients; all steps run on the lab's two.
 */
public final class SizeBenchmark {
  private static final String SITE_CONF = "/lab/size/slurm.conf";
  private static final String CLIENT_CONF = "/lab/size/client.conf";
  private static final int WATCHED_SECONDS = 20;

  /** Prints how many succeeded, the milliseconds that all took, and the commonest error. */
  private static final String BURST =
      """
      cd $(mktemp -dp .); start=${EPOCHREALTIME/.}
      for ((step = 0; step < %d; step++)); do
        out=$(timeout -k 5 300 srun -Q sh -c "sleep 10; echo $step" 2>>errors) &&
          [ "$out" = $step ] && echo >>whole &
      done
      wait; touch whole
      wc -l <whole
      echo $(((${EPOCHREALTIME/.} - start) / 1000))
      sed 's/[0-9]\\+/N/g' errors | sort | uniq -c | sort -rn | sed -n 1p
      """;

  private final Cluster cluster;
  private final Daemon gateway;
  private final Shell direct;
  private final Shell foreign;

  private SizeBenchmark(Cluster cluster) {
    this.cluster = cluster;
    gateway = cluster.gateway();
    direct = cluster.own().with("SLURM_CONF", SITE_CONF);
    foreign = cluster.direct(Installation.named("24.11")).with("SLURM_CONF", CLIENT_CONF);
  }

  public static void main(String[] arguments) {
    Spec spec =
        Spec.DEFAULT.with(
            "PartitionName=main Nodes=n[1-2] Default=YES OverSubscribe=FORCE:32",
            "SchedulerParameters=");
    try (Cluster cluster = Cluster.start(Installation.named("22.05"), spec)) {
      SizeBenchmark benchmark = new SizeBenchmark(cluster);
      benchmark.start(2);
      benchmark.start(50_000);
      benchmark.sleepingStep();
      benchmark.burst(40, 10_000);
      benchmark.burst(400, 2);
    }
  }

  private void start(int nodes) {
    configure(nodes);
    long before = System.nanoTime();
    gateway.withOpenFiles(1024).start("--slurm-conf", SITE_CONF);
    foreign.output(ALICE, "sinfo");
    double seconds = (System.nanoTime() - before) / 1e9;
    foreign.output(ALICE, "srun -Q true; sleep 10");
    System.out.printf(
        Locale.ROOT,
        "%d nodes, 1024 descriptors allowed: first answer after %.1f s; idle with %d descriptors and %.0f MB%n",
        nodes,
        seconds,
        gateway.descriptors(),
        gateway.megabytes("VmRSS"));
  }

  private void sleepingStep() {
    double idle = percentOfACore();
    CompletableFuture<Result> step = foreign.start(ALICE, "srun -Q sleep 120");
    cluster.own().await(ROOT, "squeue -h --steps -o %j", "sleep");
    // The launch leaves Java's compiler some work.
    cluster.own().output(ROOT, "sleep 5");
    double carrying = percentOfACore();
    if (step.isDone()) {
      throw new IllegalStateException("the step did not sleep: " + step.join());
    }
    cluster.cancelAllJobs();
    System.out.printf(
        Locale.ROOT, "  of a core: %.2f%% idle, %.2f%% under a sleeping srun%n", idle, carrying);
  }

  private double percentOfACore() {
    Duration before = gateway.processorTime();
    cluster.own().output(ROOT, "sleep " + WATCHED_SECONDS);
    return gateway.processorTime().minus(before).toMillis() / 10.0 / WATCHED_SECONDS;
  }

  private void burst(int steps, int nodes) {
    configure(nodes);
    Map<String, Double> whole = new LinkedHashMap<>();
    Map<String, Double> seconds = new LinkedHashMap<>();
    for (String route : new String[] {Routes.DIRECT, Routes.GATEWAY}) {
      boolean isDirect = route.equals(Routes.DIRECT);
      if (!isDirect) {
        gateway.start("--slurm-conf", SITE_CONF);
      }
      Shell shell = (isDirect ? direct : foreign).within(Duration.ofMinutes(10));
      var printed = shell.output(ALICE, BURST.formatted(steps)).lines().toList();
      whole.put(route, Double.parseDouble(printed.get(0)));
      seconds.put(route, Double.parseDouble(printed.get(1)) / 1000);
      printed.stream().skip(2).forEach(error -> System.out.println(route + " printed" + error));
      cluster.cancelAllJobs();
    }
    InTurn.print("%d srun, %d nodes".formatted(steps, nodes), whole, "succeed");
    InTurn.print("  all have ended after", seconds, "s");
    System.out.printf(
        Locale.ROOT,
        "  the gateway, just started, held %.0f MB at most%n",
        gateway.megabytes("VmHWM"));
  }

  /** Stops the gateway, and writes the files of a site with this many nodes. */
  private void configure(int nodes) {
    gateway.stop();
    String further = nodes > 2 ? "NodeName=far[3-%d] CPUs=16".formatted(nodes) : "";
    cluster
        .tools()
        .output(
            ROOT,
            """
            mkdir -p /lab/size; cp /etc/slurm/*.conf /lab/size; echo '%s' >>%s
            compat client-config --release 24.11 --slurm-conf %2$s --gateway %s >%s
            """
                .formatted(further, SITE_CONF, Cluster.GATEWAY, CLIENT_CONF));
  }
}
