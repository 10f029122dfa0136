package org.slurmcompat.it.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;

import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;

/** A foreign scancel cancels the jobs that the cluster's own does. */
class ScancelIT {
  /** Prints what is left after each command. */
  private static final String FILTERS =
      """
      submit() { sbatch --parsable -p parked "$@" --wrap true; }
      left() { squeue -h -r -u alice -o %j%K | sed s,N/A,, | sort | xargs; }
      plain=$(submit -J plain)
      submit -J named >/dev/null
      submit -J charged -A physics >/dev/null
      submit -J elsewhere -p short --hold >/dev/null
      array=$(submit -J task --array=1-6)
      het=$(submit -J leader : -p parked -J follower)
      scancel $HOW -n named; left
      scancel $HOW -A physics -t running; left
      scancel $HOW -A physics -t pending; left
      scancel $HOW -p short -u alice; left
      scancel $HOW ${array}_2 ${array}_[4-5]; left
      scancel $HOW -n plain $plain $array 2>/dev/null || true; left
      scancel $HOW $het; left
      scancel $HOW -u alice; left
      """;

  private static final String LEFT =
      """
      charged elsewhere follower leader plain task1 task2 task3 task4 task5 task6
      charged elsewhere follower leader plain task1 task2 task3 task4 task5 task6
      elsewhere follower leader plain task1 task2 task3 task4 task5 task6
      follower leader plain task1 task2 task3 task4 task5 task6
      follower leader plain task1 task3 task6
      follower leader task1 task3 task6
      task1 task3 task6""";

  @EachPair
  void filtersChooseTheSameJobs(Pair pair) {
    pair.cluster().cancelAllJobs();

    assertThat(pair.foreign().output(ALICE, FILTERS))
        .isEqualTo(pair.own().output(ALICE, FILTERS))
        .isEqualTo(LEFT);
  }

  @EachPair(clients = "23.11..")
  void theControllersFiltersChooseThemToo(Pair pair) {
    pair.cluster().cancelAllJobs();

    assertThat(pair.foreign().with("HOW", "--ctld").output(ALICE, FILTERS)).isEqualTo(LEFT);
  }

  @EachPair(clients = "23.11..", controllers = "..23.02")
  void theEmulationReportsOnEachJob(Pair pair) {
    String ofBob = pair.own().output(BOB, "sbatch --parsable -p parked --wrap true");
    String array = pair.own().output(ALICE, "sbatch --parsable -a 1-3%1 -w n2 --wrap 'sleep 3000'");
    pair.own().await(ALICE, "squeue -h -t running -o %K -j " + array, "1");

    String report =
        pair.foreign()
            .output(
                ALICE,
                "{ scancel --ctld -v %s 999999 %s_3; scancel --ctld -v -w n[2-3] %<s; } 2>&1"
                    .formatted(ofBob, array));

    assertThat(report)
        .contains(
            "job id %s: Access/permission denied".formatted(ofBob),
            "job id 999999: Invalid job id specified",
            "Terminating job %s_1".formatted(array));
    pair.own().await(ALICE, "squeue -h -r -o %i -S i", ofBob + "\n" + array + "_2");
    pair.cluster().cancelAllJobs();
  }
}
