package org.slurmcompat.it.bench;

import java.util.Map;
import java.util.Objects;

/** The rate of submissions from 16 parallel clients. */
public final class SbatchBenchmark {
  private static final int CLIENTS = 16;
  private static final int JOBS_EACH = 20;
  private static final int WARMING_BURSTS = 25;

  private SbatchBenchmark() {}

  public static void main(String[] arguments) {
    String burst =
        "pids=(); for client in {1..%d}; do (for job in {1..%d}; do sbatch --hold --wrap true; done) & pids+=($!); done; for pid in ${pids[@]}; do wait $pid; done"
            .formatted(CLIENTS, JOBS_EACH);
    try (Routes routes = new Routes()) {
      measure(routes, burst, "after the start");
      InTurn.medians(
          Map.of(Routes.GATEWAY, Objects.requireNonNull(routes.shells.get(Routes.GATEWAY))),
          burst,
          WARMING_BURSTS,
          1);
      measure(routes, burst, "warm");
    }
  }

  private static void measure(Routes routes, String burst, String when) {
    Map<String, Double> rates = InTurn.medians(routes.shells, burst, 11, 1);
    rates.replaceAll((name, millis) -> CLIENTS * JOBS_EACH * 1000 / millis);
    InTurn.print("%d clients, %s".formatted(CLIENTS, when), rates, "jobs/s");
  }
}
