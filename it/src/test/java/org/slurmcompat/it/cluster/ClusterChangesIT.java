package org.slurmcompat.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ROOT;

import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.User;

/** The cluster holds the same after a change by the foreign scontrol as after one by its own. */
class ClusterChangesIT {
  private static final String CHANGES =
      """
      scontrol update NodeName=n2 Weight=77 CpuBind=core AvailableFeatures=fast,red,blue ActiveFeatures=red
      scontrol update NodeName=n2 State=DRAIN Reason='noisy fan'
      scontrol create PartitionName=new Nodes=n[1-2] AllowGroups=research AllocNodes=login \
        AllowAccounts=physics Alternate=main CpuBind=thread DefaultTime=11 MaxTime=120 DefMemPerCPU=130 \
        MaxMemPerCPU=1400 GraceTime=15 MaxCPUsPerNode=6 MinNodes=1 MaxNodes=2 OverSubscribe=FORCE:3 \
        OverTimeLimit=17 PriorityJobFactor=18 PriorityTier=19 DisableRootJobs=YES ExclusiveUser=YES LLN=YES
      scontrol update PartitionName=new State=DRAIN LLN=NO ReqResv=YES JobDefaults=DefCpuPerGPU=3
      scontrol create PartitionName=gone
      scontrol delete PartitionName=gone
      reserve() { scontrol create reservation Reservation=$1 Start=$2-01-02T03:04:05 Duration=90 "${@:3}"; }
      reserve upkeep 2040 Nodes=n1 PartitionName=main Users=alice,bob Licenses=ansys:2 Flags=MAINT,WEEKLY
      scontrol update Reservation=upkeep Duration+=10 Users-=bob Flags-=WEEKLY
      reserve cores 2041 NodeCnt=1 CoreCnt=2 Features=big Users=bob
      reserve tres 2042 TRES=node=1 Users=alice
      reserve licences 2043 Licenses=matlab:3 Flags=LICENSE_ONLY Users=bob
      reserve gone 2044 Nodes=ALL Users=bob
      scontrol delete Reservation=gone
      """;

  /**
   * A resumed node has no times, and counts as silent, until it has registered again. A reservation
   * names its cores only once the controller has saved its state.
   */
  private static final String SHOW =
      "for what in 'node n2' partitions reservations; do scontrol --oneliner show $what; done"
          + " | sed -E 's/(BootTime|SlurmdStartTime)=\\S+|\\+NOT_RESPONDING|NodeName=n. CoreIDs=\\S+//g'";

  private static final String UNDO =
      """
      for name in upkeep cores tres licences gone; do scontrol delete Reservation=$name; done
      for name in new gone; do scontrol delete PartitionName=$name; done
      scontrol update NodeName=n2 Weight=20 CpuBind=off AvailableFeatures=fast,small ActiveFeatures=fast,small
      scontrol update NodeName=n2 State=RESUME
      """;

  private record Outcome(String printed, Shown held) {}

  private static Outcome change(Pair pair, Shell client) {
    try {
      String printed = client.output(User.SLURM, CHANGES);
      return new Outcome(printed, Shown.of(pair.own().output(ROOT, SHOW)));
    } finally {
      pair.own().run(ROOT, UNDO);
    }
  }

  @EachPair(translatedOnly = true)
  void changesNodesPartitionsAndReservations(Pair pair) {
    Outcome foreign = change(pair, pair.foreign());
    Outcome own = change(pair, pair.own());

    assertThat(foreign.printed).isEqualTo(own.printed);
    assertThat(foreign.held.records()).containsExactlyElementsOf(own.held.records());
    assertThat(foreign.held.records().get(0)).containsEntry("Reason", "noisy fan [slurm@]");
  }

  @EachPair(clients = "23.11..", controllers = "..22.05")
  void namesWhatTheControllerLacksAndChangesNothing(Pair pair) {
    String before = pair.own().output(ROOT, SHOW);
    Result result =
        pair.foreign()
            .run(
                ROOT,
                """
            scontrol update NodeName=n2 State=DRAIN Reason=x ResumeAfter=60
            scontrol update PartitionName=short MaxTime=5 MaxCPUsPerSocket=2
            scontrol update PartitionName=short Nodes+=n2
            scontrol create reservation Start=now Duration=5 Users=bob Nodes=n1 Comment=x
            scontrol create reservation Start=now Duration=5 Users=bob TRES=gres/gpu=1
            """);

    assertThat(result.err())
        .containsSubsequence(
            "ResumeAfter needs Slurm 23.02",
            "MaxCPUsPerSocket needs Slurm 23.02",
            "Nodes+= needs Slurm 23.11",
            "Comment needs Slurm 23.02",
            "TRES other than");
    assertThat(Shown.of(pair.own().output(ROOT, SHOW))).isEqualTo(Shown.of(before));
  }
}
