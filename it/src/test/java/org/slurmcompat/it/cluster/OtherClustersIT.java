package org.slurmcompat.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;

/** Clusters with other plugins than the lab's default one. */
class OtherClustersIT {
  private static final Spec FLAT = Spec.DEFAULT.with("TopologyPlugin=", "RebootProgram=/bin/true");
  private static final String SINFO =
      "sinfo --Node --partition=main --noheader --Format=nodelist,cpusstate,allocmem,reason";

  @EachPair(controllers = "..23.02", byDefault = "24.11:20.11")
  void listsAndRebootsUnderConsRes(Pair pair) {
    listAndReboot(pair, FLAT.with("SelectType=select/cons_res"), "4/12/0/16");
  }

  @EachPair(byDefault = "20.11:24.11")
  void listsAndRebootsUnderLinear(Pair pair) {
    listAndReboot(
        pair, FLAT.with("SelectType=select/linear", "SelectTypeParameters=CR_Memory"), "16/0/0/16");
  }

  /** The node is busy, so that it never gets as far as rebooting. */
  private static void listAndReboot(Pair pair, Spec spec, String cpus) {
    try (Cluster cluster = Cluster.start(pair.controller(), spec)) {
      Shell foreign = cluster.foreign(pair.client());
      foreign.output(ALICE, "sbatch --nodelist=n1 --ntasks=4 --mem=1500 --wrap 'sleep 600'");
      foreign.await(ALICE, "squeue --noheader --format=%T", "RUNNING");
      assertThat(foreign.output(ALICE, SINFO + "; scontrol show topology"))
          .contains(cpus)
          .isEqualTo(cluster.own().output(ALICE, SINFO));

      foreign.output(ROOT, "scontrol reboot ASAP nextstate=RESUME reason=kernel n1");
      assertThat(cluster.own().output(ROOT, "scontrol show node n1"))
          .contains("DRAIN", "NextState=RESUME", "Reason=kernel");
      foreign.output(ROOT, "scontrol cancel_reboot n1");
      assertThat(cluster.own().output(ROOT, "scontrol show node n1"))
          .doesNotContain("NextState", "REBOOT");
    }
  }

  @EachPair(clients = "22.05..", controllers = "22.05..", byDefault = "24.11:22.05")
  void createsAndDeletesANode(Pair pair) {
    try (Cluster cluster = Cluster.start(pair.controller(), FLAT.with("MaxNodeCount=8"))) {
      Shell foreign = cluster.foreign(pair.client());
      String show = "scontrol --future --oneliner show nodes";
      foreign.output(
          ROOT, "scontrol create NodeName=n4 CPUs=6 RealMemory=600 Feature=new State=FUTURE");
      assertThat(Shown.of(cluster.own().output(ROOT, show)).records())
          .hasSize(3)
          .last()
          .satisfies(
              node ->
                  assertThat(node)
                      .containsEntry("NodeName", "n4")
                      .containsEntry("CPUTot", "6")
                      .containsEntry("RealMemory", "600"));

      assertThat(foreign.output(ROOT, "scontrol delete NodeName=n4;" + show))
          .contains("NodeName=n2")
          .doesNotContain("n4");
    }
  }
}
