package org.slurmcompat.it.submission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.User;

/** scontrol update, hold and release change a job in the same way from either client. */
class JobUpdateIT {
  private static final String BY_OWNER =
      """
      update job=$id Name=renamed Comment=changed WCKey=key2 Nice=23 Requeue=0
      update job=$id TimeLimit=19 TimeMin=7
      [..22.05] update job=$id Partition=short
      update job=$id NumNodes=2-2 NumTasks=6
      update job=$id CPUsPerTask=3 MinCPUsNode=5 MinMemoryNode=777 MinTmpDiskNode=88
      update job=$id MinMemoryCPU=222
      update job=$id Features=fast ReqNodeList=n2 ExcNodeList=n1 Switches=2@3
      update job=$id StdOut=/lab/other.out Licenses=ansys:2 Dependency=singleton
      update job=$id Gres=gpu:t4:2,fpga:1
      update job=$id Gres=fpga:0
      update job=$id StartTime=2037-01-02T03:04:05
      [20.02..] update job=$id WorkDir=/lab MailType=END,FAIL MailUser=alice@example.org
      [22.05..] update job=$id Prefer=small
      [23.02..] update job=$id Extra=note StdErr=/lab/other.err StdIn=/lab/other.in
      hold $id
      uhold $id; scontrol release $id
      """;

  private static final String BY_ROOT =
      """
      update job=$id Priority=4321 AdminComment=seen SiteFactor=9 DelayBoot=11 Reboot=1 TimeLimit=+5
      update job=$id Contiguous=1 OverSubscribe=yes
      update job=$id OverSubscribe=no
      update job=$id Deadline=2036-06-07T08:09:10 TasksPerNode=4 ReqSockets=2 ReqCores=3 ReqThreads=1
      hold $id
      uhold $id
      """;

  /** All of these fail. */
  private static final String BY_ANOTHER =
      """
      update job=$id Comment=mine
      update job=$id UserId=alice Comment=mine
      hold $id; scontrol release $id
      """;

  private static final String SUBMIT =
      "sbatch --parsable --begin=2035-01-01 --time=30 --gres=fpga:2 --mail-type=BEGIN --wrap=true";

  @EachPair(translatedOnly = true)
  void updatesHaveTheSameEffect(Pair pair) {
    try {
      Map<String, String> foreign = updateAll(pair, pair.foreign());

      Cases.assertAlike(foreign, updateAll(pair, pair.own()));
      assertThat(foreign.get("alice: hold $id")).contains("JobHeldUser");
      assertThat(foreign.get("root: hold $id")).contains("JobHeldAdmin");
      assertThat(foreign.remove("WCKeys")).contains("key2");
      foreign.forEach(
          (name, outcome) ->
              assertThat(outcome)
                  .as(name)
                  .contains(name.startsWith("bob") ? "exit 1" : "exit 0")
                  .doesNotContain("Comment=mine"));
    } finally {
      pair.cluster().cancelAllJobs();
    }
  }

  @EachPair(translatedOnly = true)
  void updatesSomeTasksOfAnArray(Pair pair) {
    String id = pair.own().output(ALICE, "sbatch --parsable --hold --array=1-4 --wrap=true");
    try {
      pair.foreign()
          .output(
              ALICE,
              "scontrol update job=%1$s ArrayTaskThrottle=3; scontrol update job=%1$s_[2-3] Comment=some"
                  .formatted(id));

      assertThat(
              pair.own()
                  .output(ALICE, "squeue -h -r -j %s -o %%K:%%k | sort".formatted(id))
                  .lines())
          .containsExactly("1:(null)", "2:some", "3:some", "4:(null)");
      assertThat(pair.own().output(ALICE, "scontrol show job " + id))
          .contains("ArrayTaskThrottle=3");
    } finally {
      pair.own().run(ALICE, "scancel " + id);
    }
  }

  /** For each case, what scontrol printed and the job that it left. */
  private static Map<String, String> updateAll(Pair pair, Shell shell) {
    Map<User, Cases> cases =
        Map.of(
            ALICE, Cases.knownTo(pair, BY_OWNER),
            ROOT, Cases.knownTo(pair, BY_ROOT),
            BOB, Cases.knownTo(pair, BY_ANOTHER));
    List<String> names = new ArrayList<>();
    cases.forEach(
        (user, updates) -> updates.lines().forEach(line -> names.add(user + ": " + line)));
    Map<String, String> ids = HeldJobs.ids(new Cases(names).run(pair.own(), ALICE, SUBMIT));

    Map<String, String> printed = new TreeMap<>();
    cases.forEach(
        (user, updates) ->
            updates
                .run(
                    shell,
                    user,
                    line ->
                        "id=%s; scontrol %s; echo exit $?"
                            .formatted(ids.get(user + ": " + line), line))
                .forEach(
                    (line, output) ->
                        printed.put(
                            user + ": " + line,
                            output.replaceAll("job \\d+", "job N").replace("error: ", "error:"))));
    HeldJobs.show(pair.cluster(), ids)
        .forEach((name, job) -> printed.merge(name, "\n" + job, String::concat));
    // The basic priority plugin counts down with each job, and the scheduler sets a reason later.
    printed.replaceAll(
        (name, text) -> text.replaceAll("Priority=\\d{10}|Reason=(None|BeginTime|Dependency)", ""));
    return printed;
  }
}
