package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import org.junit.jupiter.api.Test;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;

/** A site in the middle of an upgrade: its controller is newer than one of its nodes. */
class OlderNodesIT {
  /** Only the login host can run another Debian release's programs. */
  private static final Spec WITH_LOGIN_AS_NODE =
      Spec.DEFAULT.with(
          "NodeName=old NodeHostname=login RealMemory=1000",
          "PartitionName=main Nodes=n1,old Default=YES",
          "TopologyPlugin=",
          "SelectType=select/cons_res");

  @Test
  void aStepRunsOnNodesOfBothReleases() {
    try (Cluster cluster = Cluster.start(Installation.named("22.05.8"), WITH_LOGIN_AS_NODE)) {
      cluster
          .direct(Installation.named("20.11.4"))
          .output(
              ROOT, "mkdir -p /var/spool/slurmd-old; setsid slurmd -N old </dev/null &>/dev/null");
      cluster.own().await(ROOT, "sinfo -h -n old -o '%t %v'", "idle 20.11.4");
      Shell newer = cluster.foreign(Installation.named("24.11.5"));

      assertThat(newer.output(ALICE, "srun -w old printenv SLURMD_NODENAME")).isEqualTo("old");
      assertThat(newer.output(ALICE, "salloc -Q -N2 srun printenv SLURMD_NODENAME").lines())
          .containsExactlyInAnyOrder("n1", "old");
    }
  }
}
