package org.slurmcompat.it.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Spec;

/**
 * Lines whose work a client does in one release and a daemon in another, with their right values.
 */
class MovedWorkIT {
  private static String output(Pair pair, String line) {
    return pair.foreign().output(ALICE, line);
  }

  @EachPair(translatedOnly = true)
  void cpusPerTaskAloneStartsAsManyTasksAsFit(Pair pair) {
    String counts =
        """
        for options in -c2 -c1 '-N1 -c2' '-N2 -c2' '--exclusive -c2'; do srun $options hostname | wc -l; done
        salloc -Q -c4 srun hostname | wc -l
        script -qec 'srun -c4 --pty echo terminal' /dev/null | grep -c terminal
        """;
    // A core has two threads, and a node 16.
    assertThat(output(pair, counts).lines()).containsExactly("1", "2", "1", "2", "8", "1", "1");
  }

  @EachPair(translatedOnly = true)
  void anArbitraryLayoutMayRepeatANode(Pair pair) {
    assertThat(output(pair, "srun -l -m arbitrary -w n1,n1,n2 -n3 hostname | sort").lines())
        .containsExactly("0: n1", "1: n1", "2: n2");
    assertThat(
            output(
                pair,
                """
                sbatch -Q --wait -o arbitrary.out -m arbitrary -w n1,n1 -n2 --wrap 'echo $SLURM_JOB_NODELIST'
                cat arbitrary.out
                """))
        .isEqualTo("n1");
  }

  @EachPair(translatedOnly = true, clients = "20.11..")
  void anOverlappingStepDoesNotWait(Pair pair) {
    String line =
        """
        rm -f started second
        salloc -Q -n1 bash -c '
          srun sh -c "touch started; until [ -e second ]; do sleep 0.1; done" &
          until [ -e started ]; do sleep 0.1; done
          srun --immediate=30 --overlap echo in; touch second; wait'
        """;
    assertThat(output(pair, line)).isEqualTo("in");
  }

  @EachPair(translatedOnly = true, clients = "20.11..", byDefault = "24.11:22.05")
  void srunHearsThatItsStepIsComplete(Pair pair) {
    String line =
        """
        rm -f started
        # The task outlasts the signal, or srun might end before the news arrives.
        srun -v -J doomed sh -c 'trap "" TERM; touch started; until grep -q "Complete.*received" told; do sleep 0.1; done' >told 2>&1 &
        until [ -e started ]; do sleep 0.1; done
        scancel --name doomed
        wait
        cat told
        """;
    // A 22.05 controller tells a step's end only to a host that slurm.conf names.
    Spec knowsLogin = Spec.DEFAULT.with("NodeName=login State=FUTURE");
    assertThat(pair.cluster(knowsLogin).foreign(pair.client()).output(ALICE, line))
        .containsPattern("Complete (JobId=\\d+ )?StepId=[1-9]\\d*\\.0 received")
        .doesNotContain("stray");
  }

  @EachPair(translatedOnly = true, controllers = "20.11..")
  void theNodesSrunInsideAStepIsQuiet(Pair pair) {
    assertThat(pair.foreign().run(ALICE, "srun -n1 /opt/cluster/bin/srun --overlap true"))
        .isEqualTo(new Result(0, "", ""));
  }

  @EachPair(translatedOnly = true, controllers = "23.02..")
  void aTaskIsToldItsMemory(Pair pair) {
    assertThat(
            output(
                    pair,
                    "srun --mem=1G printenv SLURM_MEM_PER_NODE; srun --mem-per-cpu=300 printenv SLURM_MEM_PER_CPU")
                .lines())
        .containsExactly("1024", "300");
  }

  @EachPair(translatedOnly = true)
  void aJobHasTheSitesConfiguration(Pair pair) {
    String line =
        """
        sbatch -Q --wait -o conf.out --wrap 'echo $SLURM_CONF; /opt/cluster/bin/srun printenv SLURM_CONF'
        cat conf.out
        srun printenv SLURM_CONF
        """;
    assertThat(output(pair, line).lines()).hasSize(3).containsOnly("/etc/slurm/slurm.conf");
  }

  @EachPair(translatedOnly = true, clients = "20.02..24.05", controllers = "24.11..")
  void anErrorThatTheClientLacksIsNamed(Pair pair) {
    Result result = pair.foreign().run(ALICE, "sbatch --signal=R:USR1@60 --time=5 --wrap true");

    assertThat(result.exit()).isOne();
    assertThat(result.err()).contains("the cluster reports ESLURM_PREEMPTION_REQUIRED");
  }

  @EachPair(translatedOnly = true, clients = "20.11..", byDefault = "24.11:20.11")
  void aProgramIsBroadcastIntoADirectory(Pair pair) {
    String line =
        """
        printf '#!/bin/sh\\necho "$0"\\n' >program; chmod +x program
        srun -N2 --bcast=/tmp/ ./program | grep -c '^/tmp/slurm_bcast_'
        """;

    assertThat(output(pair, line)).isEqualTo("2");
  }

  @EachPair(translatedOnly = true, controllers = "..24.11", byDefault = "24.11:20.11")
  void aBroadcastReachesEachComponentOnce(Pair pair) {
    String line =
        """
        echo carried >sent
        salloc -Q -w n1 : -w n2 sh -ec '
          sbcast sent /tmp/each-$SLURM_JOB_ID
          srun --pack-group=0,1 cat /tmp/each-$SLURM_JOB_ID'
        """;

    assertThat(output(pair, line).lines()).containsExactly("carried", "carried");
  }
}
