package org.slurmcompat.it.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slurmcompat.it.bench.Figure.Target;

/** The rate of submissions from 16 parallel clients, on a gateway just started. */
public final class SbatchBenchmark {
  private static final int JOBS_EACH = 20;
  private static final int CLIENTS = 16;
  private static final int BURSTS = 11;

  private SbatchBenchmark() {}

  /** Takes another number of jobs for each client in a burst, and then runs three bursts. */
  public static void main(String[] arguments) {
    Figure.print(arguments.length == 0 ? figures() : figures(Integer.parseInt(arguments[0]), 3));
  }

  static List<Figure> figures() {
    return figures(JOBS_EACH, BURSTS);
  }

  private static List<Figure> figures(int jobsEach, int bursts) {
    String burst =
        "pids=(); for client in {1..%d}; do (for job in {1..%d}; do sbatch --hold --wrap true; done) & pids+=($!); done; for pid in ${pids[@]}; do wait $pid; done"
            .formatted(CLIENTS, jobsEach);
    try (Routes routes = new Routes()) {
      Routes.Timing timing = routes.time(burst, bursts, 1);
      Map<String, Double> rates = new LinkedHashMap<>(timing.medians());
      // The commands of a burst share all processors.
      rates.put(Figure.FLOOR, timing.floor(Runtime.getRuntime().availableProcessors()));
      rates.replaceAll((name, millis) -> CLIENTS * jobsEach * 1000 / millis);
      return List.of(
          Figure.of(
              String.format(
                  Locale.ROOT,
                  "`sbatch`, rate of the first %d bursts of %,d jobs",
                  bursts,
                  CLIENTS * jobsEach),
              rates,
              "jobs/s",
              Target.atLeast(0.95),
              String.format(
                  Locale.ROOT,
                  "%s; the gateway held %.0f MB at most",
                  timing.processorTimes(),
                  routes.cluster.gateway().megabytes("VmHWM"))));
    }
  }
}
