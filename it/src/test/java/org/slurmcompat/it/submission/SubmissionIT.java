package org.slurmcompat.it.submission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.Map;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;

/** What sbatch tells its user. */
class SubmissionIT {
  /** The last word is the one that the refusal must name. */
  private static final String NOT_EVERYWHERE =
      """
      [19.05] --checkpoint=5
      [..23.11] --power=level
      [20.11..] --gpus=1 --ntasks-per-gpu=2
      [20.11..] --mail-type=INVALID_DEPEND
      [21.08..] --container=/lab/bundle
      [20.02..] --signal=R:USR2
      [21.08..] --gpus=1 --gpu-bind=none
      [22.05..] --prefer=small
      [23.02..] --container-id=box
      [23.02..] --extra=note
      [23.02..] --nodes=1,2
      [23.02..] --ntasks=1 --tres-per-task=license/matlab:1
      [23.11..] --gres=fpga:1 --tres-bind=gres/fpga:closest
      [24.05..] --segment=2
      [24.05..] --stepmgr
      [24.05..] --exclusive=topo
      [24.05..] : --segment=2
      [24.11..] --oom-kill-step=1
      [25.11..] --spread-segments
      [25.11..] --consolidate-segments
      [25.11..] --requeue=expedite
      [26.05..] --container-type=oci
      [26.05..] --mem-update=10@5
      """;

  @EachPair(translatedOnly = true)
  void anOptionThatTheControllerLacksIsRefusedByName(Pair pair) {
    String allJobs = "squeue --all --states=all -h -o %i | sort";
    String before = pair.own().output(ROOT, allJobs);

    Map<String, String> outputs =
        Cases.knownOnlyToClient(pair, NOT_EVERYWHERE)
            .run(pair.foreign(), ALICE, "sbatch --hold --wrap=true %s; echo exit $?");

    assertThat(outputs)
        .allSatisfy(
            (line, output) ->
                assertThat(output)
                    .as(line)
                    .contains(
                        line.replaceAll(".* |=\\S*$", ""),
                        pair.client().release().toString(),
                        pair.controller().release().toString())
                    .endsWith("exit 1"));
    assertThat(pair.own().output(ROOT, allJobs)).isEqualTo(before);
  }

  @EachPair(translatedOnly = true)
  void forecastsAndRejectionsReadTheSame(Pair pair) {
    Cases cases =
        Cases.knownTo(
            pair,
            """
            --test-only --begin=2035-01-02T03:04:05 --nodes=2 --ntasks=6 --cpus-per-task=2
            --test-only --begin=2035-01-02T03:04:05 --partition=short --gres=gpu:t4:1
            --test-only --begin=2035-01-02T03:04:05 -w n1 : --begin=2035-01-02T03:04:05 -w n2
            --test-only --partition=nowhere
            --partition=nowhere
            --licenses=unknown
            --constraint=unknown
            --gres=fpga:9
            --mem=900G
            --array=1-99999999
            """);
    // Some releases print a stray "a" in a forecast.
    String sbatch =
        "sbatch --wrap=true %s 2>&1 | sed -E 's/Job [0-9]+/Job N/; s/ a using/ using/'; echo exit ${PIPESTATUS[0]}";

    Map<String, String> foreign = cases.run(pair.foreign(), ALICE, sbatch);

    Cases.assertAlike(foreign, cases.run(pair.own(), ALICE, sbatch));
    assertThat(foreign.get(cases.lines().get(0)))
        .contains("2035-01-02T03:04:05", "n[1-2]", "exit 0");
    assertThat(foreign.get("--partition=nowhere")).contains("Invalid partition", "exit 1");
  }

  @EachPair(byDefault = "24.11:22.05,20.11:24.11")
  void waitsForAJobThatRunsAsItsSender(Pair pair) {
    Result result =
        pair.foreign()
            .run(
                BOB,
                "sbatch --quiet --wait -o id.out --wrap='id -un; id -gn; exit 7'; echo $?; cat id.out");

    assertThat(result.out().strip()).isEqualTo("7\n" + pair.own().output(BOB, "id -un; id -gn"));
  }
}
