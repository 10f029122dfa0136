package org.slurmcompat.it.bench;

import static org.slurmcompat.it.lab.User.ROOT;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.User;

/** A 22.05 cluster, and the ways to reach it: direct, through a plain relay, and through us. */
final class Routes implements AutoCloseable {
  static final String DIRECT = "direct";
  static final String GATEWAY = "gateway";

  final Cluster cluster;
  final Map<String, Shell> shells = new LinkedHashMap<>();
  private int jobs;

  /** The gateway's cache is off, so that every listing is translated. */
  Routes() {
    cluster =
        Cluster.start(
            Installation.named("22.05"),
            Spec.DEFAULT.with(
                "MaxJobCount=500000",
                "MaxArraySize=50001",
                "SchedulerParameters=defer",
                "MessageTimeout=60"));
    cluster
        .tools()
        .output(
            ROOT,
            """
        printf '%s\\n' 'listen relay' 'bind 127.0.0.1:7860' 'server ctl ctl:6817' \\
          'timeout connect 5s' 'timeout client 1m' 'timeout server 1m' >/lab/haproxy.cfg
        haproxy -D -f /lab/haproxy.cfg >/dev/null 2>&1
        cp -r /etc/slurm /lab/relayed
        sed -i 's/^SlurmctldHost=.*/SlurmctldHost=ctl(127.0.0.1)/; s/^SlurmctldPort=.*/SlurmctldPort=7860/' /lab/relayed/slurm.conf
        """);
    shells.put(DIRECT, cluster.own());
    shells.put("HAProxy", cluster.own().with("SLURM_CONF", "/lab/relayed/slurm.conf"));
    shells.put(GATEWAY, cluster.foreign(Installation.named("24.11")));
    restartGateway();
  }

  void restartGateway() {
    cluster.gateway().stop();
    cluster.gateway().start("--cache", "0");
  }

  /** Splitting a held array makes job records far faster than submitting them. */
  void growQueueTo(int total) {
    while (jobs < total) {
      int count = Math.min(total - jobs, 20_000);
      cluster
          .own()
          .within(Duration.ofMinutes(30))
          .output(
              User.ALICE,
              "id=$(sbatch --parsable --hold --array=1-%1$d --wrap true); scontrol update \"job=${id}_[1-%2$d]\" comment=x"
                  .formatted(count, count - 1));
      jobs += count;
    }
  }

  @Override
  public void close() {
    cluster.close();
  }
}
