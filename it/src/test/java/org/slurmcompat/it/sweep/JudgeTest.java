package org.slurmcompat.it.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JudgeTest {
  private static final Line LINE = Line.of("test", "srun probe task");

  private final Judge judge = new Judge();

  private static Outcome ran(String... variables) {
    return outcome("0", "", "==> seen/task task-0 n1 77 <==\n" + String.join("\n", variables));
  }

  private static Outcome failed(String message) {
    return outcome("1", message, "");
  }

  private static Outcome outcome(String exit, String stderr, String more) {
    return OutcomeReader.read(
        "==> seen/exit <==\n%s\n==> seen/stderr <==\n%s\n%s".formatted(exit, stderr, more), LINE);
  }

  private List<String> wrong(Outcome client, Outcome cluster, Outcome gateway) {
    Judge.Trial trial = new Judge.Trial(client, cluster, gateway);
    judge.learn(trial);
    return judge.differences(trial).stream().map(Difference::kind).toList();
  }

  @Test
  void whereTheReleasesAgreeTheGatewayMust() {
    assertThat(wrong(ran("$A=1"), ran("$A=1"), ran("$A=1"))).isEmpty();
    assertThat(wrong(ran("$A=1"), ran("$A=1"), ran("$A=2", "$B=1")))
        .containsExactly("task $A", "task $B");
    assertThat(wrong(ran("$A=1"), ran("$A=1"), failed("no")))
        .containsExactly("command exit", "command stderr no", "task exists");
  }

  @Test
  void whereTheyDifferItMustEqualOne() {
    assertThat(wrong(ran("$A=1"), ran("$A=2"), ran("$A=2"))).isEmpty();
    assertThat(wrong(ran("$A=1"), ran("$A=2"), ran("$A=3"))).containsExactly("task $A");
  }

  @Test
  void aJobWithoutGresNeedNotSaySo() {
    Outcome silent = outcome("0", "", "==> seen/jobs <==\nJobId=1");
    Outcome empty = outcome("0", "", "==> seen/jobs <==\nJobId=1 JOB_GRES=(null)");
    Outcome gpu = outcome("0", "", "==> seen/jobs <==\nJobId=1 JOB_GRES=gpu:1");

    assertThat(wrong(silent, silent, empty)).isEmpty();
    assertThat(wrong(silent, empty, gpu)).containsExactly("job JOB_GRES");
    assertThat(wrong(gpu, gpu, empty)).containsExactly("job JOB_GRES");
  }

  @Test
  void aVerboseBindingIsJudgedByItsMask() {
    Outcome alone = outcome("0", "task 0 0 [11]: mask 0x3 set", "");

    assertThat(wrong(alone, alone, outcome("0", "task 0 0 [12]: mask 0x3 set", ""))).isEmpty();
    assertThat(wrong(alone, alone, outcome("0", "task 0 0 [12]: mask 0xc set", ""))).isNotEmpty();
  }

  @Test
  void aRefusalStandsOnlyWhereTheReleasesDiffer() {
    Outcome refused =
        failed(
            "error: --segment needs Slurm 24.05; this cluster runs 22.05 and this client is 24.11");
    assertThat(wrong(ran("$A=1"), failed("unrecognized option"), refused)).isEmpty();
    assertThat(wrong(ran("$A=1"), ran("$A=1"), refused)).contains("command exit");
    assertThat(wrong(ran("$A=1"), failed("unrecognized option"), failed("not supported")))
        .isNotEmpty();
  }

  @Test
  void aLineThatBothRejectInTheirOwnWordsMustBeRejected() {
    assertThat(wrong(failed("srun: a"), failed("srun: b"), failed("srun: c"))).isEmpty();
    assertThat(wrong(failed("srun: a"), failed("srun: a"), failed("srun: c"))).hasSize(2);
    assertThat(wrong(failed("srun: a"), failed("srun: b"), ran("$A=1"))).contains("command exit");
  }

  @Test
  void aBreakdownIsNoRejection() {
    Outcome fault = failed("srun: error: a fault in the gateway (java.lang.Error)");
    Outcome crash = outcome("1", "srun: c", "==> seen/controller <==\ncrashed");

    assertThat(wrong(failed("srun: a"), failed("srun: b"), fault)).isNotEmpty();
    assertThat(wrong(failed("srun: a"), failed("srun: b"), crash)).contains("command controller");
  }

  @Test
  void aCrashOfTheControllerStandsOnlyIfItsOwnClientCausesItToo() {
    String crash = "==> seen/controller <==\ncrashed";
    assertThat(wrong(ran("$A=1"), outcome("1", "a", crash), outcome("1", "b", crash))).isEmpty();
    assertThat(wrong(ran("$A=1"), ran("$A=1"), outcome("1", "b", crash)))
        .contains("command controller");
  }

  @Test
  void oneReleaseAloneJudgesAllButWhatTheTwoDispute() {
    assertThat(wrong(ran("$A=1", "$B=1"), failed("no"), ran("$A=2", "$B=2"))).hasSize(2);
    wrong(ran("$A=1"), ran("$A=2"), ran("$A=2"));
    assertThat(wrong(ran("$A=1", "$B=1"), failed("no"), ran("$A=2", "$B=2")))
        .containsExactly("task $B");
  }

  private static Outcome bound(String type, String list, String whole) {
    String name = "$SLURM_CPU_BIND";
    return ran(
        name + "_VERBOSE=quiet",
        name + "_TYPE=" + type,
        name + "_LIST=" + list,
        name + "=" + whole);
  }

  @Test
  void aBindingIsJudgedByItsPartsUnlessItContradictsThem() {
    Outcome client = bound("mask_cpu:", "0x33", "quiet,mask_cpu:0x33");
    Outcome cluster = bound("cores,mask_cpu:", "0x3", "quiet,cores,mask_cpu:0x3");
    assertThat(wrong(client, cluster, bound("mask_cpu:", "0x3", "quiet,mask_cpu:0x3"))).isEmpty();
    assertThat(wrong(client, cluster, bound("mask_cpu:", "0x1", "quiet,mask_cpu:0x1")))
        .containsExactly("task $SLURM_CPU_BIND_LIST");
    assertThat(wrong(client, cluster, bound("mask_cpu:", "0x3", "quiet,mask_cpu:0x1")))
        .containsExactly("task $SLURM_CPU_BIND");
  }

  @Test
  void aShorterLineShowsWhichReleaseIsFollowed() {
    List<Difference> wrong = List.of(new Difference("task task-0", "$A", "4", "5", "6"));
    assertThat(Judge.followedRelease(new Judge.Trial(ran("$A=1"), ran("$A=2"), ran("$A=1")), wrong))
        .contains("client alone");
    assertThat(Judge.followedRelease(new Judge.Trial(ran("$A=1"), ran("$A=2"), ran("$A=2")), wrong))
        .contains("cluster alone");
    assertThat(Judge.followedRelease(new Judge.Trial(ran("$A=1"), ran("$A=1"), ran("$A=1")), wrong))
        .isEmpty();
  }

  @Test
  void jobsAreComparedByTheirOrderAndNotTheirIds() {
    assertThat(ran("$A=1000017", "$B=1000018")).isEqualTo(ran("$A=1000420", "$B=1000423"));
    assertThat(ran("$A=1000017", "$B=1000018")).isNotEqualTo(ran("$A=1000018", "$B=1000017"));
  }

  @Test
  void theProcessIdInANodesLogLineIsNoFact() {
    assertThat(failed("n1: task 0 (77) started")).isEqualTo(failed("n1: task 0 (912) started"));
    assertThat(failed("n1: task 0 (77) started")).isNotEqualTo(failed("n1: task 1 (77) started"));
  }
}
