package org.slurmcompat.it.bench;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.User;

/** What the gateway's cache spares a controller that 100 processes poll with squeue. */
public final class PollersBenchmark {
  private static final int JOBS = 2_000;
  private static final int SECONDS = 60;

  /** Prints a line for each listing. Each user has a cache of their own. */
  private static final String POLLERS =
      """
      for poller in {1..50}; do
        (sleep $((poller %% 3)).$((RANDOM %% 10))
          while ((SECONDS < %d)); do %s >/dev/null && echo; sleep 3; done) &
      done | wc -l
      """
          .formatted(SECONDS, SqueueBenchmark.SQUEUE);

  /** Prints the microseconds of each submission, which also makes every cached listing stale. */
  private static final String SUBMITTER =
      """
      while sleep 2.9; ((SECONDS < %d)); do
        start=${EPOCHREALTIME/.}; sbatch --hold --wrap true >/dev/null; echo $((${EPOCHREALTIME/.} - start))
      done
      """
          .formatted(SECONDS);

  private PollersBenchmark() {}

  public static void main(String[] arguments) {
    try (Routes routes = new Routes()) {
      routes.growQueueTo(arguments.length == 0 ? JOBS : Integer.parseInt(arguments[0]));
      routes.cluster.gateway().stop();
      routes.cluster.gateway().start();
      System.out.printf(
          "| Route | `squeue` calls | Full listings from the controller | `sbatch`, median | Slowest |%n|---|---|---|---|---|%n");
      for (String route : List.of(Routes.DIRECT, Routes.RELAY, Routes.GATEWAY)) {
        measure(routes, route);
      }
    }
  }

  private static void measure(Routes routes, String route) {
    Shell shell = routes.shell(route);
    long listing = routes.listingBytes();
    long before = routes.bytesReceived();
    List<CompletableFuture<Result>> pollers =
        List.of(shell.start(User.ALICE, POLLERS), shell.start(User.BOB, POLLERS));
    List<Double> millis =
        shell
            .output(User.ALICE, SUBMITTER)
            .lines()
            .map(micros -> Long.parseLong(micros) / 1e3)
            .sorted()
            .toList();
    int calls =
        pollers.stream().mapToInt(each -> Integer.parseInt(each.join().out().strip())).sum();
    System.out.printf(
        Locale.ROOT,
        "| %s | %,d | %,d | %.1f ms | %.1f ms |%n",
        route,
        calls,
        (routes.bytesReceived() - before) / listing,
        millis.get(millis.size() / 2),
        millis.get(millis.size() - 1));
  }
}
