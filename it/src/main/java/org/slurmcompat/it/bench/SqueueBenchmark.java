package org.slurmcompat.it.bench;

import static org.slurmcompat.it.lab.User.ALICE;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slurmcompat.it.bench.Figure.Target;
import org.slurmcompat.it.lab.Daemon;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.UserClient;

/** squeue at 100 and 20,000 jobs on a gateway just started, and what that gateway then holds. */
public final class SqueueBenchmark {
  static final String SQUEUE = "squeue -h -o '%i %t'";

  private static final Target TARGET = Target.atMost(1.10);
  private static final Target MEMORY = new Target("%.0f MB", 120, true);

  private static final int STARTS = 7;

  /** Enough for Java to have compiled all that it ever will. */
  private static final int WARMING_RUNS = 4_000;

  /** The gateway gives memory back within this time of its last request. */
  private static final Duration REST = Duration.ofSeconds(75);

  private static final Duration SETTLING = Duration.ofSeconds(15);

  private SqueueBenchmark() {}

  public static void main(String[] arguments) throws InterruptedException {
    Figure.print(figures());
  }

  static List<Figure> figures() throws InterruptedException {
    List<Figure> figures = new ArrayList<>();
    try (Routes routes = new Routes()) {
      routes.growQueueTo(100);
      routes.restartGateway();
      Thread.sleep(SETTLING.toMillis());
      figures.add(memory(routes, "15 s after its start"));
      figures.add(justStarted(routes));
      figures.add(personal(routes));
      figures.add(fullyCompiled(routes));
      routes.restartGateway();
      InTurn.medians(Map.of(Routes.GATEWAY, routes.shell(Routes.GATEWAY)), SQUEUE, 1, WARMING_RUNS);
      figures.add(figure("100 jobs, after 4,000 calls", routes.time(SQUEUE, 30, 5)));
      routes.growQueueTo(20_000);
      routes.time(SQUEUE, 5, 1);
      Thread.sleep(REST.toMillis());
      figures.add(memory(routes, "after 4,000 calls and some long listings"));
      routes.restartGateway();
      figures.add(figure("20,000 jobs, the first 25 calls", routes.time(SQUEUE, 25, 1)));
    }
    figures.sort(Comparator.comparing(figure -> figure.target().equals(MEMORY)));
    return figures;
  }

  /** So few calls give an unsteady median, so this is the middle one of several starts. */
  private static Figure justStarted(Routes routes) {
    List<Figure> starts = new ArrayList<>();
    for (int start = 0; start < STARTS; start++) {
      routes.restartGateway();
      starts.add(figure("100 jobs, the first 60 calls", routes.time(SQUEUE, 12, 5)));
    }
    starts.sort(Comparator.comparing(Figure::value));
    return starts.get(STARTS / 2);
  }

  /** The best that Java can make of this code, and what that costs. */
  private static Figure fullyCompiled(Routes routes) {
    long before = System.nanoTime();
    routes.restartGateway("-XX:TieredStopAtLevel=4", "--warm-up", "5000");
    double seconds = (System.nanoTime() - before) / 1e9;
    Routes.Timing timing = routes.time(SQUEUE, 12, 5);
    return Figure.of(
        "`squeue`, 100 jobs, the first 60 calls, fully compiled",
        timing,
        TARGET,
        String.format(
            Locale.ROOT,
            "%s; the restart took %.0f s, and the gateway holds %.0f MB",
            timing.processorTimes(),
            seconds,
            routes.cluster.gateway().megabytes("VmRSS")));
  }

  private static Figure figure(String when, Routes.Timing timing) {
    return Figure.of("`squeue`, " + when, timing, TARGET, timing.processorTimes());
  }

  /** A personal gateway has no way to turn its cache off. */
  private static Figure personal(Routes routes) {
    Map<String, Shell> shells = new LinkedHashMap<>(routes.shells);
    shells.remove(Routes.UNTRANSLATED);
    shells.put(
        Routes.GATEWAY, UserClient.throughPersonalGateway(routes.cluster, Routes.CLIENT, ALICE));
    Map<String, Double> medians = InTurn.medians(shells, SQUEUE, 12, 5);
    routes.cluster.tools().output(ALICE, "compat stop");
    return Figure.of(
        "`squeue`, 100 jobs, a personal gateway's first 60 calls, with its cache",
        medians,
        "ms",
        TARGET,
        "");
  }

  private static Figure memory(Routes routes, String when) {
    Daemon gateway = routes.cluster.gateway();
    return new Figure(
        "Memory of an idle gateway, " + when,
        "",
        Map.of(),
        gateway.megabytes("VmRSS"),
        MEMORY,
        String.format(
            Locale.ROOT,
            "%.0f MB of it are files that processes share",
            gateway.megabytes("RssFile")));
  }
}
