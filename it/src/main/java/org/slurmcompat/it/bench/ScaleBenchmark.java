package org.slurmcompat.it.bench;

import java.util.List;
import java.util.Locale;
import org.slurmcompat.it.lab.User;

/** The time and the gateway's memory for one squeue, as the queue grows to 200,000 jobs. */
public final class ScaleBenchmark {
  /** Enough to show memory that is not given back between listings. */
  private static final int LISTINGS = 15;

  private ScaleBenchmark() {}

  public static void main(String[] arguments) {
    try (Routes routes = new Routes()) {
      routes.shells.keySet().retainAll(List.of(Routes.DIRECT, Routes.GATEWAY));
      for (int jobs : List.of(20_000, 100_000, 200_000)) {
        routes.growQueueTo(jobs);
        routes.restartGateway();
        InTurn.medians(routes.shells, "sinfo", 1, 20);
        double idle = routes.cluster.gateway().megabytes("VmRSS");
        InTurn.print(
            jobs + " jobs",
            InTurn.medians(routes.shells, SqueueBenchmark.SQUEUE, LISTINGS, 1),
            "ms");
        double above = routes.cluster.gateway().megabytes("VmHWM") - idle;
        double reply = replyMegabytes(routes);
        System.out.printf(
            Locale.ROOT,
            "  idle %.0f MB; peak %.0f MB above it, %.2f times the controller's reply of %.1f MB%n",
            idle,
            above,
            above / reply,
            reply);
      }
    }
  }

  /** What the login host's network takes in during one direct squeue. */
  private static double replyMegabytes(Routes routes) {
    String script =
        "taken() { awk '$1 == \"site:\" {print $2}' /proc/net/dev; }; before=$(taken); %s >/dev/null; echo $(($(taken) - before))";
    return Long.parseLong(
            routes.cluster.own().output(User.ALICE, script.formatted(SqueueBenchmark.SQUEUE)))
        / 1e6;
  }
}
