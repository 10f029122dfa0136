package org.slurmcompat.it.bench;

import static org.slurmcompat.it.lab.User.ALICE;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.slurmcompat.it.lab.Shell;

/** The rate of a task's standard output, and the gateway's memory. An argument gives the MB. */
public final class OutputBenchmark {
  private OutputBenchmark() {}

  public static void main(String[] arguments) {
    int megabytes = arguments.length == 0 ? 1000 : Integer.parseInt(arguments[0]);
    // Lines of 100 bytes that all differ.
    String text = "seq -f %%099.0f %d".formatted(megabytes * 10_000L);
    try (Routes routes = new Routes()) {
      Map<String, Shell> shells = new LinkedHashMap<>();
      for (String route : List.of(Routes.DIRECT, Routes.GATEWAY)) {
        shells.put(
            route, Objects.requireNonNull(routes.shells.get(route)).within(Duration.ofMinutes(30)));
      }
      String sum =
          Objects.requireNonNull(shells.get(Routes.DIRECT))
              .output(ALICE, text + " | tee output | cksum");
      String intact = "test \"$(srun -Q cat output | cksum)\" = '%s'".formatted(sum);

      InTurn.medians(shells, "srun -Q head -c 10M output", 1, 1);
      double before = routes.cluster.gateway().megabytes("VmRSS");
      Map<String, Double> rates = InTurn.medians(shells, intact, 3, 1);
      rates.replaceAll((name, millis) -> megabytes * 1000 / millis);
      InTurn.print(megabytes + " MB of output", rates, "MB/s");
      System.out.printf(
          Locale.ROOT,
          "The gateway held %.0f MB before, and %.0f MB at most%n",
          before,
          routes.cluster.gateway().megabytes("VmHWM"));
    }
  }
}
