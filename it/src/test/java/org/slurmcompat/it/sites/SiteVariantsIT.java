package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;
import static org.slurmcompat.it.lab.User.SLURM;

import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Host;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.Spec.Feature;

/** Sites that are configured unlike the lab's default one. */
class SiteVariantsIT {
  private static final Spec PRIVATE_AND_LINEAR =
      Spec.DEFAULT.with(
          "PrivateData=jobs,reservations",
          "SelectType=select/linear",
          "TopologyPlugin=",
          "SelectTypeParameters=CR_Memory");
  private static final Spec CONS_RES = Spec.DEFAULT.with("SelectType=select/cons_res");
  private static final Spec IPV6_WITH_TOKENS =
      Spec.DEFAULT.with(Feature.IPV6).with("AuthAltTypes=auth/jwt");

  private static final String BOTH_DIRECTIONS = "24.11:22.05,20.11:24.11";

  private static final String LISTINGS =
      """
      squeue -h -o '%i %u %T %C %D %N %m'
      sinfo -h -N -p main -o '%N %T %C %m'
      scontrol -d show job $(squeue -h -o %i) | grep -oE '(CPU_IDs|NumCPUs)=[^ ]*'
      """;

  @EachPair(byDefault = BOTH_DIRECTIONS)
  void privateDataStaysPrivate(Pair pair) {
    Cluster cluster = pair.cluster(PRIVATE_AND_LINEAR);
    Shell foreign = cluster.foreign(pair.client());
    String job = foreign.output(ALICE, "sbatch --parsable --hold --wrap true");
    foreign.output(BOB, "sbatch --hold --wrap true");
    cluster
        .own()
        .output(
            ROOT,
            "scontrol create reservation=hers start=now+1days duration=5 users=alice nodes=n2");
    String visible =
        "squeue -h -o %u -S u; scontrol show reservation | grep -o 'ReservationName=[a-z]*' || true";
    try {
      // In this order, a reply kept for an earlier user would show to a later one.
      assertThat(foreign.output(ROOT, visible)).isEqualTo("alice\nbob\nReservationName=hers");
      assertThat(foreign.output(ALICE, visible)).isEqualTo("alice\nReservationName=hers");
      assertThat(foreign.output(BOB, visible)).isEqualTo("bob");
      assertThat(foreign.run(BOB, "scontrol show job " + job).out()).doesNotContain("alice");
    } finally {
      cluster.own().output(ROOT, "scontrol delete reservation=hers");
      cluster.cancelAllJobs();
    }
  }

  @EachPair(byDefault = BOTH_DIRECTIONS)
  void aLinearClusterGivesWholeNodes(Pair pair) {
    assertThat(listWithARunningJob(pair, PRIVATE_AND_LINEAR)).contains("alice RUNNING 16 1 n1");
  }

  @EachPair(byDefault = "24.11:20.11", controllers = "..23.02")
  void aConsResClusterGivesCores(Pair pair) {
    assertThat(listWithARunningJob(pair, CONS_RES)).contains("alice RUNNING 4 1 n1", "CPU_IDs=0-3");
  }

  @EachPair(byDefault = "24.11:22.05", controllers = "20.11..")
  void theControllerMayHaveOnlyAnIpv6Address(Pair pair) {
    assertThat(pair.cluster(IPV6_WITH_TOKENS).own().output(ALICE, "getent ahosts ctl"))
        .contains(Host.CTL.ipv6())
        .doesNotContain(Host.CTL.ipv4());
    assertThat(listWithARunningJob(pair, IPV6_WITH_TOKENS)).contains("alice RUNNING 4 1 n1");
  }

  @EachPair(byDefault = "24.11:22.05", clients = "20.02..", controllers = "20.11..")
  void aTokenActsAsItsUserAndAnAlteredOneAsNobody(Pair pair) {
    Cluster cluster = pair.cluster(IPV6_WITH_TOKENS);
    Shell foreign = cluster.foreign(pair.client());
    String token = foreign.output(ALICE, "scontrol token").replace("SLURM_JWT=", "");
    String submit = "sbatch --hold --job-name=token --wrap true";
    try {
      foreign.with("SLURM_JWT", token).output(ALICE, submit);
      String altered = token.substring(0, token.lastIndexOf('.') + 1) + "A".repeat(43);
      assertThat(foreign.with("SLURM_JWT", altered).run(ALICE, submit).exit()).isNotZero();
      assertThat(foreign.with("SLURM_JWT", token).output(ALICE, "squeue -h -o '%u %j'"))
          .isEqualTo("alice token");
    } finally {
      cluster.cancelAllJobs();
    }
  }

  @EachPair(byDefault = BOTH_DIRECTIONS)
  void aSlurmUserOtherThanRootKeepsItsRights(Pair pair) {
    String limit = "sinfo -h -p short -o %l";
    String update = "scontrol update partition=short maxtime=45";
    try {
      assertThat(pair.foreign().run(ALICE, update).exit()).isNotZero();
      assertThat(pair.own().output(ALICE, limit)).isEqualTo("30:00");
      pair.foreign().output(SLURM, update);
      assertThat(pair.own().output(ALICE, limit)).isEqualTo("45:00");
    } finally {
      pair.own().output(ROOT, "scontrol update partition=short maxtime=30");
    }
  }

  /**
   * Submits and runs a step through the gateway, and returns the listings on which both clients
   * agree.
   */
  private static String listWithARunningJob(Pair pair, Spec spec) {
    Cluster cluster = pair.cluster(spec);
    Shell foreign = cluster.foreign(pair.client());
    try {
      assertThat(foreign.output(ALICE, "srun -w n2 printenv SLURMD_NODENAME")).isEqualTo("n2");
      foreign.output(ALICE, "sbatch -c 4 --mem 500 -w n1 --wrap 'sleep 600'");
      cluster.own().await(ALICE, "squeue -h -o %T", "RUNNING");
      String listings = foreign.output(ALICE, LISTINGS);
      assertThat(listings).isEqualTo(cluster.own().output(ALICE, LISTINGS));
      return listings;
    } finally {
      cluster.cancelAllJobs();
    }
  }
}
