package org.slurmcompat.it.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import java.util.concurrent.CompletableFuture;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Host;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.Spec;
import org.slurmcompat.it.lab.UserClient;

/** A cluster on which each job's first node manages its steps. */
class StepManagerIT {
  private static final Spec MANAGED =
      Spec.ACCOUNTING.with(
          "SlurmctldParameters=enable_stepmgr",
          "PrologFlags=Contain",
          "ProctrackType=proctrack/pgid");

  @EachPair(controllers = "24.05..", byDefault = "20.11:24.11")
  void throughTheSitesGateway(Pair pair) {
    Cluster cluster = pair.cluster(MANAGED);
    launchListSignalAndAttach(cluster, cluster.foreign(pair.client()));
  }

  @EachPair(controllers = "24.05..", byDefault = "22.05:24.11")
  void throughAPersonalGateway(Pair pair) {
    Cluster cluster = pair.cluster(MANAGED);
    launchListSignalAndAttach(
        cluster, UserClient.throughPersonalGateway(cluster, pair.client(), ALICE));
  }

  private static void launchListSignalAndAttach(Cluster cluster, Shell client) {
    assertThat(
            client
                .output(
                    ALICE,
                    "srun -Q -N2 hostname | sort; salloc -Q -N2 srun -N1 -r1 hostname 2>/dev/null")
                .lines())
        .containsExactly("n1", "n2", "n2");
    // A controller keeps the steps of a job that reaches it in a protocol before 24.05.
    String job =
        cluster
            .own()
            .output(ALICE, "rm -f ticking; sbatch --parsable -N2 --mem=100 --wrap 'sleep 600'");
    cluster.own().await(ALICE, "squeue -h -o %T -j " + job, "RUNNING");
    assertThat(cluster.own().output(ALICE, "scontrol show job " + job))
        .contains("StepMgrEnabled=Yes");
    Shell inJob = client.with("job", job);

    CompletableFuture<Result> step =
        inJob.start(
            ALICE,
            "srun --jobid=$job -N2 -J ticker sh -c 'trap \"echo signalled; exit\" USR1; touch ticking; while sleep 0.2; do echo tick; done' 2>&1 | grep -c signalled");
    cluster.own().await(ALICE, "ls ticking", "ticking");
    String listing =
        "scontrol show step $job.0 | grep -oE '(Tasks|Name|NodeList)=[^ ]*'; sattach --layout $job.0";
    assertThat(inJob.output(ALICE, listing))
        .contains("Name=ticker", "NodeList=n[1-2]")
        .isEqualTo(cluster.own().with("job", job).output(ALICE, listing));
    assertThat(inJob.output(ALICE, "sstat -nP -j $job.0 -o jobid,ntasks")).isEqualTo(job + ".0|2");
    assertThat(
            inJob.output(
                ALICE,
                "sbcast -f --jobid=$job /etc/hosts /tmp/copy-$job; timeout -s KILL 20 sattach $job.0 2>&1 | grep -m1 tick"))
        .isEqualTo("tick");
    cluster.on(Host.N2).output(ALICE, "cmp /etc/hosts /tmp/copy-" + job);
    inJob.output(ALICE, "scancel -s USR1 $job.0");

    assertThat(step.join().out()).isEqualTo("2\n");
    // Nodes tell the manager of a step's end only if its launch has named that.
    cluster
        .own()
        .with("job", job)
        .await(ALICE, "scontrol show step $job.0 2>&1 | grep -c ticker || true", "0");
    cluster.cancelAllJobs();
  }
}
