package org.slurmcompat.it.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import org.junit.jupiter.api.Test;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Poll;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;

/** The controller changes under a running gateway. */
class ControllerChangeIT {
  @Test
  void theBackupServesOnceItHasTakenOver() {
    try (Cluster cluster =
        Cluster.start(Installation.named("22.05"), Spec.DEFAULT.with(Spec.Feature.BACKUP))) {
      Shell client = cluster.foreign(Installation.named("24.11"));
      client.output(ALICE, "sbatch --hold -J before --wrap true");

      cluster.own().output(ROOT, "scontrol takeover");
      client.await(ALICE, "squeue -h -o %j", "before");
      client.output(ALICE, "sbatch --hold -J after --wrap true");

      assertThat(cluster.own().output(ALICE, "squeue -h -S i -o %j")).isEqualTo("before\nafter");
      assertThat(cluster.gateway().log())
          .containsSubsequence("the controller is ctl:6817", "the controller is backup:6817");
    }
  }

  /** One port of the login host serves each Debian release's slurmctld in turn. */
  @Test
  void anUpgradeIsNoticedWithoutHelp() {
    Cluster cluster = Lab.shared(Installation.named("22.05"), Spec.DEFAULT);
    try (SupervisedGateway gateway =
        new SupervisedGateway(
            cluster,
            7840,
            "s/^SlurmctldHost=.*/SlurmctldHost=login/; s/^SlurmctldPort=.*/SlurmctldPort=7850/; /^SlurmUser=/d")) {
      gateway.awaitLog(
          "no controller answers: cannot connect to login:7850: Connection refused", 1);
      Shell client = gateway.client("24.11");
      assertThat(client.run(ALICE, "scontrol ping").out()).contains("DOWN");

      for (Installation controller : Installation.DEBIAN) {
        Shell host = cluster.direct(controller);
        String directory = gateway.directory + "/controller-" + controller;
        host.output(
            ROOT,
            """
            mkdir %1$s; cd %1$s
            printf '%%s\\n' ClusterName=lab SlurmctldHost=login SlurmctldPort=7850 StateSaveLocation=%1$s \\
              SlurmctldPidFile=%1$s/pid NodeName=n1\\ State=FUTURE PartitionName=of-%2$s >slurm.conf
            SLURM_CONF=%1$s/slurm.conf slurmctld -D >log 2>&1 &
            until [ -n "$(ss -Hltn 'sport = :7850')" ]; do sleep 0.1; done
            """
                .formatted(directory, controller));

        assertThat(client.run(ALICE, "scontrol show partition").out())
            .as(gateway::log)
            .startsWith("PartitionName=of-" + controller);
        // The old protocol may still be accepted, until a request prompts the next look.
        String noticed = "(Slurm %s)".formatted(controller);
        Poll.until(
            noticed,
            () -> client.output(ALICE, "scontrol ping") + gateway.log(),
            seen -> seen.contains(noticed));
        host.output(
            ROOT,
            "pid=$(<%s/pid); kill -KILL $pid; while [ -d /proc/$pid ]; do sleep 0.05; done"
                .formatted(directory));
      }
    }
  }
}
