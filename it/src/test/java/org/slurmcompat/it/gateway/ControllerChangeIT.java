package org.slurmcompat.it.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Poll;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;

/** The controller changes under a running gateway. */
class ControllerChangeIT {
  /** The backup takes over later than any command waits for one reply. */
  @Test
  void commandsWaitUntilTheBackupHasTakenOver() {
    Spec spec =
        Spec.DEFAULT.with(Spec.Feature.BACKUP).with("MessageTimeout=4", "SlurmctldTimeout=16");
    try (Cluster cluster = Cluster.start(Installation.named("22.05"), spec)) {
      List<Shell> clients = Installation.DEBIAN.stream().map(cluster::foreign).toList();
      clients.get(0).output(ALICE, "sbatch --hold -J before --wrap true");

      cluster.controller().stop();
      List<CompletableFuture<Result>> submissions =
          clients.stream()
              .map(client -> client.start(ALICE, "sbatch --hold -J after --wrap true"))
              .toList();

      assertThat(submissions)
          .map(CompletableFuture::join)
          .allSatisfy(result -> assertThat(result.exit()).as(result.err()).isZero());
      assertThat(cluster.own().output(ALICE, "squeue -h -S i -o %j | xargs"))
          .isEqualTo("before after after after");
      assertThat(cluster.gateway().log())
          .containsSubsequence("the controller is ctl:6817", "the controller is backup:6817");
      assertThat(clients.get(0).run(ROOT, "scontrol takeover").err())
          .contains("needs the cluster's own scontrol");
    }
  }

  @Test
  void aClientThatCannotBackOffOutwaitsTheRateLimit() {
    Spec spec =
        Spec.DEFAULT.with("SlurmctldParameters=rl_enable,rl_bucket_size=4,rl_refill_rate=2");
    try (Cluster cluster = Cluster.start(Installation.named("24.11"), spec)) {
      for (String release : List.of("20.11", "22.05")) {
        Shell client = cluster.foreign(Installation.named(release));
        assertThat(
                client.output(ALICE, "for i in {1..8}; do sbatch --hold --wrap true; done | wc -l"))
            .isEqualTo("8");
      }
      assertThat(cluster.controller().log()).contains("rate limit");
      assertThat(cluster.own().output(ROOT, "squeue -h | wc -l")).isEqualTo("16");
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
