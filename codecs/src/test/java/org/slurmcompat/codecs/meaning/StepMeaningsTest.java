package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.matrix.Release.V19_05;
import static org.slurmcompat.matrix.Release.V20_11;
import static org.slurmcompat.matrix.Release.V22_05;
import static org.slurmcompat.matrix.Release.V24_11;
import static org.slurmcompat.matrix.Release.V26_05;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.plan.Plans;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Sink;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class StepMeaningsTest {
  private static final String CREATE = "REQUEST_JOB_STEP_CREATE";
  private static final String LAUNCH = "REQUEST_LAUNCH_TASKS";
  private static final String BLOCK = "REQUEST_FILE_BCAST";
  private static final long NO_VAL = 0xfffffffeL;

  private static Struct cross(String type, Release from, Release to, Struct body) {
    byte[] bytes = new Message(type, body).encode(from);
    Sink out = Plans.of(type, Direction.request(from, to)).translate(bytes, new Sender(1001, 2002));
    return Message.decode(type, to, out.toByteArray()).body();
  }

  private static Struct step() {
    return new Struct().set("task_dist", 1);
  }

  private static Struct launch(String... environment) {
    return step()
        .set("het_node_count", NO_VAL)
        .set("het_task_count", NO_VAL)
        .set("het_offset", NO_VAL)
        .set("environment", List.of(environment));
  }

  @Test
  void theSendersIdsFillInForThoseLeftOut() {
    assertThat(cross(CREATE, V24_11, V22_05, step().set("user_id", 99)).number("user_id"))
        .isEqualTo(1001);
    assertThat(cross(CREATE, V22_05, V19_05, step().set("user_id", 99)).number("user_id"))
        .isEqualTo(99);
    assertThat(cross(LAUNCH, V24_11, V22_05, launch()).asMap())
        .containsEntry("uid", 1001L)
        .containsEntry("gid", 2002L);
  }

  @ParameterizedTest
  @CsvSource({"0x9, 0, 0, 0", "0x1, 1, 0, 0", "0x4e, 0, 1, 1", "0x101, 0, 0, 0"})
  void flagsBecomeTheOldFields(String flags, long exclusive, long noKill, long overcommit) {
    assertThat(
            cross(CREATE, V24_11, V19_05, step().set("flags", (long) Long.decode(flags))).asMap())
        .containsEntry("exclusive", exclusive)
        .containsEntry("no_kill", noKill)
        .containsEntry("overcommit", overcommit);
  }

  @Test
  void theOldFieldsBecomeFlags() {
    assertThat(cross(CREATE, V19_05, V24_11, step().set("no_kill", 1)).number("flags"))
        .isEqualTo(0xa);
    assertThat(
            cross(CREATE, V19_05, V24_11, step().set("exclusive", 1).set("overcommit", 1))
                .number("flags"))
        .isEqualTo(0x5);
  }

  @Test
  void anExternalLauncherBecomesAnOverlappingStep() {
    assertThat(cross(CREATE, V24_11, V22_05, step().set("flags", 0x101)).number("flags"))
        .isEqualTo(0x48);
  }

  @ParameterizedTest
  @ValueSource(strings = {"19.05", "24.11"})
  void anAsynchronousStepIsRefused(String cluster) {
    assertThatThrownBy(
            () -> cross(CREATE, V26_05, Release.parse(cluster), step().set("flags", 0x1000)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("--async needs Slurm 26.05");
  }

  @Test
  void cpusAreListedOnlyWhereAStepCountsThem() {
    Struct step = step().set("tres_per_task", "cpu=2,gres/gpu=1").set("tres_per_step", "cpu:4");

    assertThat(cross(CREATE, V24_11, V22_05, step).asMap())
        .containsEntry("tres_per_task", "cpu:2,gres:gpu:1")
        .containsEntry("tres_per_step", "cpu:4");
    assertThat(cross(CREATE, V24_11, V20_11, step).asMap())
        .containsEntry("tres_per_task", "gpu:1")
        .containsEntry("tres_per_step", null);
  }

  @Test
  void onlyAnImpliedBindingIsDropped() {
    Struct implied =
        step().set("tres_per_task", "gres/gpu=1").set("tres_bind", "gres/gpu:per_task:1");
    Struct asked = step().set("tres_bind", "gres/gpu:per_task:1");

    assertThat(cross(CREATE, V24_11, V22_05, implied).text("tres_bind"))
        .isEqualTo("gpu:per_task:1");
    assertThat(cross(CREATE, V24_11, V20_11, implied).text("tres_bind")).isNull();
    assertThatThrownBy(() -> cross(CREATE, V24_11, V20_11, asked))
        .hasMessageContaining("--gpu-bind");
  }

  @Test
  void anImpliedBindingLosesItsType() {
    Struct typed =
        step().set("tres_per_task", "gres:gpu:t4:1").set("tres_bind", "gpu:per_task:t4:1");
    assertThat(cross(CREATE, V22_05, V24_11, typed).text("tres_bind"))
        .isEqualTo("gres/gpu:per_task:1");
    assertThat(cross(CREATE, V22_05, V20_11, typed).text("tres_bind")).isNull();
  }

  @Test
  void tasksDoNotInheritTheWayToTheGateway() {
    Struct launch = launch("SLURM_CONF=/a", "SLURM_CONF_SERVER=b", "SLURM_MPI_TYPE=pmix_v5", "X=1");

    assertThat(cross(LAUNCH, V24_11, V20_11, launch).list("environment"))
        .isEqualTo(List.of("SLURM_MPI_TYPE=pmix", "X=1"));
  }

  @ParameterizedTest
  @CsvSource({"none, 4294967294", "pmi2, 102", "pmix_v4, 106", "pmix, 0"})
  void anMpiPluginGetsItsNumber(String name, long number) {
    assertThat(
            cross(LAUNCH, V20_11, V24_11, launch("SLURM_MPI_TYPE=" + name)).number("mpi_plugin_id"))
        .isEqualTo(number);
  }

  @Test
  void noMpiPluginAndTheLogLevelAreRenumbered() {
    Struct launch = launch().set("mpi_plugin_id", NO_VAL).set("slurmd_debug", 3);

    assertThat(cross(LAUNCH, V24_11, V22_05, launch).asMap())
        .containsEntry("mpi_plugin_id", 101L)
        .containsEntry("slurmd_debug", 1L);
    assertThat(cross(LAUNCH, V20_11, V24_11, launch).number("slurmd_debug")).isEqualTo(5);
  }

  @Test
  void aHeterogeneousLaunchGainsItsCounts() {
    Struct launch =
        launch()
            .set("het_node_count", 1)
            .set("het_tasks", List.of(new Struct().set("task_ids", List.of(0L, 1L, 2L))))
            .set("het_task_count", 3)
            .set("het_task_components", List.of(0L, 2L, 2L))
            .set("het_offset", 0)
            .set("het_step_count", 2);

    assertThat(cross(LAUNCH, V22_05, V26_05, launch).list("het_step_task_counts"))
        .isEqualTo(List.of(1L, 2L));
    assertThat(
            cross(LAUNCH, V22_05, V19_05, launch).structs("het_tasks").get(0).number("task_count"))
        .isEqualTo(3);
  }

  @Test
  void aLaunchOnOneComponentListsNoTaskCounts() {
    Struct launch = launch().set("het_offset", 0xffffffffL).set("het_step_count", 1);

    assertThat(cross(LAUNCH, V22_05, V26_05, launch).has("het_step_task_counts")).isFalse();
  }

  @Test
  void aBlocksOptionsCrossBothWays() {
    assertThat(cross(BLOCK, V24_11, V20_11, new Struct().set("flags", 2)).asMap())
        .containsEntry("last_block", 1L)
        .containsEntry("force", 0L);
    assertThat(cross(BLOCK, V20_11, V24_11, new Struct().set("force", 1)).number("flags"))
        .isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"24.11, 20.11", "22.05, 24.11"})
  void librariesAreRefusedWhereTheNodeCannotPlaceThem(String client, String cluster) {
    assertThatThrownBy(
            () ->
                cross(
                    BLOCK,
                    Release.parse(client),
                    Release.parse(cluster),
                    new Struct().set("flags", 8)))
        .hasMessageContaining("--send-libs");
  }

  @Test
  void anOlderControllerTakesAStepOnChosenComponentsButNoneThatMakesItsOwn() {
    Struct chosen = step().set("name", "second").set("step_het_grps", "0x2");
    assertThat(cross(CREATE, V24_11, V19_05, chosen).text("name")).isEqualTo("second");
    assertThatThrownBy(() -> cross(CREATE, V24_11, V19_05, step().set("step_het_comp_cnt", 2)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("a heterogeneous step in a plain job needs Slurm 20.11");
  }

  @Test
  void aRejectedBindingIsAnErrorThatAnOlderSrunKnows() {
    Struct rejected = new Struct().set("return_code", 4032);
    assertThat(
            new Translation("RESPONSE_SLURM_RC")
                .cross("24.11", "20.11", rejected)
                .number("return_code"))
        .isEqualTo(2014);
  }
}
