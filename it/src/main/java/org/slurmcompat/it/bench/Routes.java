package org.slurmcompat.it.bench;

import static java.util.Objects.requireNonNull;
import static org.slurmcompat.it.lab.User.ROOT;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.User;

/**
 * A 22.05 cluster, and the ways to reach it: direct, through a plain relay, and with a 24.11 client
 * through us. A 24.11 cluster beside it shows what that client costs with nothing in its way, and
 * the 22.05 client through us what remains when translation costs nothing.
 */
final class Routes implements AutoCloseable {
  static final String DIRECT = "direct";
  static final String RELAY = "HAProxy";
  static final String ALONE = "24.11 alone";
  static final String UNTRANSLATED = "untranslated";
  static final String GATEWAY = "gateway";
  static final Installation CLIENT = Installation.named("24.11");

  private static final Spec LONG_QUEUE =
      Spec.DEFAULT.with(
          "MaxJobCount=500000",
          "MaxArraySize=50001",
          "SchedulerParameters=defer",
          "MessageTimeout=60");

  final Cluster cluster;
  final List<Cluster> clusters;
  final Map<String, Shell> shells = new LinkedHashMap<>();
  private int jobs;

  Routes() {
    this(LONG_QUEUE);
  }

  /** The gateway's cache is off, so that every listing is translated. */
  Routes(Spec spec) {
    cluster = Cluster.start(Installation.named("22.05"), spec);
    Cluster newer = Cluster.start(CLIENT, spec);
    clusters = List.of(cluster, newer);
    cluster
        .tools()
        .output(
            ROOT,
            """
        printf '%s\\n' defaults 'timeout connect 5s' 'timeout client 30m' 'timeout server 30m' \\
          'listen controller' 'bind 127.0.0.1:7860' 'server ctl ctl:6817' \\
          'listen accounting' 'bind 127.0.0.1:7861' 'server ctl ctl:6819' >/lab/haproxy.cfg
        haproxy -D -f /lab/haproxy.cfg >/dev/null 2>&1
        cp -r /etc/slurm /lab/relayed
        sed -i 's/^SlurmctldHost=.*/SlurmctldHost=ctl(127.0.0.1)/; s/^SlurmctldPort=.*/SlurmctldPort=7860/
          /^AccountingStoragePort=/d; s/^AccountingStorageHost=.*/AccountingStorageHost=127.0.0.1\\nAccountingStoragePort=7861/' /lab/relayed/slurm.conf
        """);
    shells.put(DIRECT, cluster.own());
    shells.put(RELAY, cluster.own().with("SLURM_CONF", "/lab/relayed/slurm.conf"));
    shells.put(ALONE, newer.own());
    shells.put(GATEWAY, cluster.foreign(CLIENT));
    shells.put(UNTRANSLATED, cluster.foreign(Installation.named("22.05")));
    shells.replaceAll((name, shell) -> shell.within(Duration.ofMinutes(30)));
    restartGateway();
  }

  Shell shell(String route) {
    return requireNonNull(shells.get(route));
  }

  void restartGateway() {
    restartGateway("");
  }

  void restartGateway(String javaOptions, String... arguments) {
    cluster.gateway().stop();
    cluster
        .gateway()
        .withJavaOptions(javaOptions)
        .start(
            Stream.concat(Stream.of("--cache", "0"), Stream.of(arguments)).toArray(String[]::new));
  }

  /**
   * The medians of a script, and the processor time of each part, for one run of it.
   *
   * @param newerCommandAdds the processor time that 24.11's command takes beyond 22.05's, in ms
   */
  record Timing(Map<String, Double> medians, double newerCommandAdds, String processorTimes) {
    /** What the script would take through the gateway if translating cost nothing. */
    double floor(int busyProcessors) {
      return requireNonNull(medians.get(UNTRANSLATED)) + newerCommandAdds / busyProcessors;
    }
  }

  Timing time(String script, int turns, int runsPerTurn) {
    InTurn.Times times = InTurn.measure(shells, script, turns, runsPerTurn);
    Duration before = cluster.gateway().processorTime();
    int runs = Math.max(1, turns / 3) * runsPerTurn;
    InTurn.medians(Map.of(GATEWAY, shell(GATEWAY)), script, 1, runs);
    double gateway = cluster.gateway().processorTime().minus(before).toMillis();
    double older = requireNonNull(times.processorMillis().get(DIRECT));
    double newer = requireNonNull(times.processorMillis().get(GATEWAY));
    return new Timing(
        times.medians(),
        newer - older,
        String.format(
            Locale.ROOT,
            "processor time of 22.05's command %.1f ms, of 24.11's %.1f ms, of the gateway afterwards %.1f ms",
            older,
            newer,
            gateway / runs));
  }

  /** Splitting a held array makes job records far faster than submitting them. */
  void growQueueTo(int total) {
    while (jobs < total) {
      int count = Math.min(total - jobs, 20_000);
      for (Cluster each : clusters) {
        each.own()
            .within(Duration.ofMinutes(30))
            .output(
                User.ALICE,
                "id=$(sbatch --parsable --hold --array=1-%1$d --wrap true); scontrol update \"job=${id}_[1-%2$d]\" comment=x"
                    .formatted(count, count - 1));
      }
      jobs += count;
    }
  }

  /** What the login host's network has taken in so far, which is all from the controller. */
  long bytesReceived() {
    return Long.parseLong(
        cluster.own().output(User.ALICE, "awk '$1 == \"site:\" {print $2}' /proc/net/dev"));
  }

  /** The size of the controller's replies to one direct squeue. */
  long listingBytes() {
    long before = bytesReceived();
    cluster.own().output(User.ALICE, SqueueBenchmark.SQUEUE + " >/dev/null");
    return bytesReceived() - before;
  }

  @Override
  public void close() {
    clusters.forEach(Cluster::close);
  }
}
