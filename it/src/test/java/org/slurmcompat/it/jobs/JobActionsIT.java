package org.slurmcompat.it.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;

/** What a foreign client does to a job shows in the cluster's own client, and in the job. */
class JobActionsIT {
  private static final String REPORTS_SIGNALS =
      """
      cat >listener.sh <<'END'
      #!/bin/bash
      for signal in USR1 USR2; do trap "echo $1 got $signal" $signal; done
      [ $1 = step ] || srun -t40 bash listener.sh step &
      echo $1 listens
      while true; do read -t 1 <> <(:); done
      END
      sbatch --parsable -t50 -o listener-%j.out listener.sh batch
      """;

  @EachPair
  void actsOnARunningJob(Pair pair) {
    Shell own = pair.own();
    String job = own.output(ALICE, REPORTS_SIGNALS);
    Shell foreign = pair.foreign().with("JOB", job);
    Shell observer = own.with("JOB", job);
    observer.await(ALICE, "grep -c listens listener-$JOB.out", "2");

    foreign.output(ALICE, "scancel -s USR1 $JOB; scancel -b -s USR2 $JOB");
    observer.await(ALICE, "grep got listener-$JOB.out | sort", "batch got USR2\nstep got USR1");

    foreign.output(
        ROOT, "scontrol notify $JOB time is short; scontrol update StepId=$JOB.0 TimeLimit=23");
    observer.await(
        ALICE,
        "grep -qc 'time is short' listener-$JOB.out && squeue -h --steps=$JOB.0 -o %l",
        "23:00");

    foreign.output(ALICE, "scancel $JOB.0");
    observer.await(
        ALICE, "squeue -h -s -j $JOB -o %j | grep -c bash; squeue -h -j $JOB -o %T", "0\nRUNNING");

    assertThat(
            foreign.output(
                ROOT,
                "for act in suspend resume; do scontrol $act $JOB; squeue -h -j $JOB -o %T; done"))
        .isEqualTo("SUSPENDED\nRUNNING");

    foreign.output(ALICE, "scontrol requeuehold $JOB");
    assertThat(observer.output(ALICE, "scontrol show job $JOB; scancel $JOB"))
        .contains("Restarts=1", "Priority=0 ");
  }

  @EachPair
  void topPutsAJobFirst(Pair pair) {
    String last =
        pair.own()
            .output(
                ALICE,
                "for name in one two; do sbatch --parsable -p parked -J top-$name --wrap true; done | tail -1");

    pair.foreign().output(ROOT, "scontrol top " + last);

    assertThat(
            pair.own()
                .output(
                    ALICE, "squeue -h -n top-one,top-two -S -p -o %j; scancel -u alice -p parked"))
        .isEqualTo("top-two\ntop-one");
  }

  @EachPair
  void eachArrayTasksErrorReachesTheUser(Pair pair) {
    String array = pair.own().output(ROOT, "sbatch --parsable -p parked -a 1-3 --wrap true");
    String script = "scontrol update job %s_2 Comment=apart; scontrol suspend %<s".formatted(array);

    Result expected = pair.own().run(ROOT, script);
    Result actual = pair.foreign().run(ROOT, script);

    pair.own().output(ROOT, "scancel " + array);
    assertThat(expected.err()).contains("Job is pending execution");
    assertThat(actual).isEqualTo(expected);
  }
}
