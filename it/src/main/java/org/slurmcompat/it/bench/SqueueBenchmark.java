package org.slurmcompat.it.bench;

import java.time.Duration;
import java.util.Map;

/** squeue at 100 and 20,000 jobs, within a minute of the gateway's start, and once it is warm. */
public final class SqueueBenchmark {
  static final String SQUEUE = "squeue -h -o '%i %t'";

  /** Enough for Java's optimizing compiler to reach the code that runs once per request. */
  private static final int WARMING_RUNS = 4_000;

  private SqueueBenchmark() {}

  public static void main(String[] arguments) {
    try (Routes routes = new Routes()) {
      measure(routes, 100, 40, 10);
      InTurn.medians(routes.shells, SQUEUE, 1, WARMING_RUNS);
      InTurn.print("100 jobs, warm", InTurn.medians(routes.shells, SQUEUE, 40, 10), "ms");
      measure(routes, 20_000, 25, 1);
    }
  }

  private static void measure(Routes routes, int jobs, int turns, int runsPerTurn) {
    routes.growQueueTo(jobs);
    routes.restartGateway();
    long started = System.nanoTime();
    Map<String, Double> medians = InTurn.medians(routes.shells, SQUEUE, turns, runsPerTurn);
    InTurn.print(
        "%d jobs, first %d s"
            .formatted(jobs, Duration.ofNanos(System.nanoTime() - started).toSeconds()),
        medians,
        "ms");
  }
}
