package org.slurmcompat.it.bench;

import java.util.List;
import java.util.Locale;

/** The time and the gateway's memory for one squeue, as the queue grows to 200,000 jobs. */
public final class ScaleBenchmark {
  /** Enough to show memory that is not given back between listings. */
  private static final int LISTINGS = 15;

  private ScaleBenchmark() {}

  public static void main(String[] arguments) {
    try (Routes routes = new Routes()) {
      for (int jobs : List.of(100, 1_000, 20_000, 200_000)) {
        routes.growQueueTo(jobs);
        routes.restartGateway();
        InTurn.medians(routes.shells, "sinfo", 1, 20);
        double idle = routes.cluster.gateway().megabytes("VmRSS");
        InTurn.print(
            jobs + " jobs",
            InTurn.medians(routes.shells, SqueueBenchmark.SQUEUE, LISTINGS, 1),
            "ms");
        double above = routes.cluster.gateway().megabytes("VmHWM") - idle;
        double reply = routes.listingBytes() / 1e6;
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
}
