package org.slurmcompat.it.bench;

import static java.util.Objects.requireNonNull;
import static org.slurmcompat.it.lab.User.ALICE;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.UserClient;

/** What a wrapper and compat run add to a command, and what the first one costs. */
public final class WrapBenchmark {
  private static final String SQUEUE = "squeue -h";

  private WrapBenchmark() {}

  public static void main(String[] arguments) {
    Figure.print(figures());
  }

  static List<Figure> figures() {
    try (Cluster cluster = Cluster.start(Installation.named("22.05"), Spec.DEFAULT)) {
      Installation release = Installation.named("24.11");
      String commands = UserClient.commands(cluster, release);
      Shell client = UserClient.shell(cluster, release);
      // Each route is a directory with a squeue, so that all are timed by one script.
      client.output(
          ALICE,
          """
          compat wrap --into wrapped %1$s; mkdir run
          printf '#!/bin/sh\\nexec compat run -- %1$s/squeue "$@"\\n' >run/squeue; chmod +x run/squeue
          """
              .formatted(commands));
      Shell wrapped = client.with("PATH", "/home/alice/wrapped:/usr/local/bin:/usr/bin:/bin");

      Map<String, Shell> routes = new LinkedHashMap<>();
      routes.put(
          "configuration alone",
          client.with("SLURM_CONF", client.output(ALICE, "compat run -- printenv SLURM_CONF")));
      routes.put("wrapper", wrapped);
      routes.put("compat run", client.with("PATH", "/home/alice/run:/usr/local/bin:/usr/bin:/bin"));
      Map<String, Double> warm = InTurn.medians(routes, SQUEUE, 20, 10);
      double alone = requireNonNull(warm.get("configuration alone"));
      double wrapper = requireNonNull(warm.get("wrapper"));

      List<Double> firsts = new ArrayList<>();
      for (int i = 0; i < 5; i++) {
        client.output(ALICE, "compat stop");
        firsts.addAll(InTurn.medians(Map.of("first", wrapped), SQUEUE, 1, 1).values());
      }
      String megabytes =
          client.output(
              ALICE,
              "awk '/VmRSS/ {print int($2 * 1024 / 1e6)}' /proc/$(cat /tmp/slurm-compat-$UID/*/gateway-*/ready)/status");
      return List.of(
          added(
              "A warm command through `compat wrap`",
              wrapper,
              alone,
              5,
              String.format(
                  Locale.ROOT, "through compat run it takes %.1f ms", warm.get("compat run"))),
          added(
              "The first command, which starts a personal gateway",
              firsts.stream().sorted().toList().get(2),
              wrapper,
              1000,
              "that gateway holds %s MB".formatted(megabytes)));
    }
  }

  private static Figure added(String work, double millis, double beside, int bound, String detail) {
    return new Figure(
        work,
        String.format(Locale.ROOT, "%.1f ms", beside),
        Map.of(),
        millis - beside,
        new Figure.Target(bound < 100 ? "%+.1f ms" : "%+.0f ms", bound, true),
        detail);
  }
}
