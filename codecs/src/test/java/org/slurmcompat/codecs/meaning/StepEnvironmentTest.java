package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** The meanings that make up a task's environment. */
class StepEnvironmentTest {
  private static Struct launch(long logLevel, String... environment) {
    return RecordCrossing.newLaunch()
        .set("slurmd_debug", logLevel)
        .set("environment", List.of(environment));
  }

  private static Variables cross(String client, String node, Struct launch) {
    return new Variables(RecordCrossing.request("Launch", client, node, launch).get("environment"));
  }

  @Test
  void theLogLevelIsCountedAsTheNodesSrunCountsIt() {
    assertThat(cross("24.11", "22.05", launch(2, "SLURMD_DEBUG=2")).get("SLURMD_DEBUG")).isNull();
    assertThat(cross("24.11", "22.05", launch(5, "SLURMD_DEBUG=5")).get("SLURMD_DEBUG"))
        .isEqualTo("3");
    assertThat(cross("20.11", "24.11", launch(0)).get("SLURMD_DEBUG")).isEqualTo("2");
  }

  @Test
  void mpirunIsToldOnlyOfOptionsThatTheNodesSrunHas() {
    String name = "OMPI_MCA_plm_slurm_args";
    assertThat(cross("24.11", "22.05", launch(2, name + "=--external-launcher")).get(name))
        .isNull();
    assertThat(cross("20.11", "24.11", launch(0, "PWD=/")).get(name))
        .isEqualTo("--external-launcher");
    assertThat(cross("20.11", "24.11", launch(0, "ONLY=this")).get(name)).isNull();
  }

  @Test
  void aTypedBindingOfGpusTakesThePlaceOfTheImpliedOne() {
    Struct launch = launch(0, "SLURM_GPUS_PER_TASK=2");
    assertThat(cross("19.05", "24.11", launch).get("SLURM_TRES_BIND"))
        .isEqualTo("gres/gpu:per_task:2");
    assertThat(
            cross("19.05", "24.11", launch.set("tres_bind", "gpu:closest")).get("SLURM_TRES_BIND"))
        .isEqualTo("gres/gpu:closest");
  }

  @Test
  void aStepsOwnCountsOverrideThoseOfItsBatchJob() {
    String ofJob = "SLURM_TRES_PER_TASK=cpu=8,gres/gpu=2";
    Struct launch = launch(0, ofJob, "SLURM_CPUS_PER_TASK=2", "SLURM_GPUS_PER_TASK=1");
    assertThat(cross("22.05", "26.05", launch).get("SLURM_TRES_PER_TASK"))
        .isEqualTo("cpu=2,gres/gpu=1");
  }

  @ParameterizedTest
  @CsvSource({"22.05", "23.02"})
  void aHeterogeneousStepListsNoCountsBesideThoseOfItsComponents(String client) {
    Struct launch = launch(2, "SLURM_CPUS_PER_TASK=2").set("het_job_id", 7);
    assertThat(cross(client, "26.05", launch).get("SLURM_TRES_PER_TASK")).isNull();
  }

  private static Struct split(Struct launch) {
    return launch.set("het_node_count", 0);
  }

  @Test
  void norDoesOneInAnOrdinaryJob() {
    Struct launch =
        split(launch(2, "SLURM_CPUS_PER_TASK=2", "SLURM_GPUS_PER_TASK=1"))
            .set("tres_bind", "gpu:per_task:1");
    assertThat(cross("22.05", "24.11", launch).names())
        .doesNotContain("SLURM_TRES_PER_TASK", "SLURM_GPU_BIND");
  }

  @Test
  void whoseComponentsHaveNoCountsOfGpusOnAnOlderNode() {
    String list = "=gres/gpu=1";
    Struct launch =
        split(launch(2, "SLURM_TRES_PER_TASK" + list, "SLURM_TRES_PER_TASK_HET_GROUP_0" + list));
    assertThat(cross("24.11", "22.05", launch).entries())
        .filteredOn(entry -> entry.contains("_PER_TASK"))
        .containsExactly("SLURM_GPUS_PER_TASK=1");
  }

  @Test
  void aBatchJobsTypedBindingStays() {
    Struct launch = launch(0, "SLURM_TRES_PER_TASK=gres/gpu=2", "SLURM_TRES_BIND=gres/gpu:closest");
    assertThat(cross("22.05", "26.05", launch).get("SLURM_TRES_BIND"))
        .isEqualTo("gres/gpu:closest");
  }

  @ParameterizedTest
  @CsvSource({"19.05,", "20.02, (null)"})
  void tasksHaveTheBatchJobsEmptyAliasesAsOnTheirCluster(String node, String expected) {
    Struct launch = launch(2, "SLURM_NODE_ALIASES=(null)");
    assertThat(cross("24.11", node, launch).get("SLURM_NODE_ALIASES")).isEqualTo(expected);
  }

  @Test
  void theOptionsOf2302OverrideTheListThatItInherits() {
    Struct launch = launch(2).set("tres_per_task", "cpu=8,gres/gpu=2,cpu:2,gres:gpu:1");
    assertThat(RecordCrossing.request("Launch", "23.02", "26.05", launch).text("tres_per_task"))
        .isEqualTo("cpu=2,gres/gpu=1");
  }

  @Test
  void theBindingOfTasksPerGpuIsNotRepeated() {
    Struct launch = launch(2, "SLURM_NTASKS_PER_TRES=2", "SLURM_TRES_BIND=gres/gpu:single:2");
    assertThat(cross("24.11", "22.05", launch).names()).containsExactly("SLURM_NTASKS_PER_TRES");
  }

  @ParameterizedTest
  @CsvSource({"19.05, /site/slurm.conf", "20.02,"})
  void aNodeThatNamesNoConfigurationGetsTheSites(String node, String file) {
    Variables variables =
        new Variables(List.of("SLURM_CONF=/mine", "SLURM_WORKING_CLUSTER=lab:127.0.0.1"));
    ClusterVariables.adapt(
        variables,
        new Sender(1, 1).at(Path.of("/site/slurm.conf"), null, true),
        Release.parse(node));
    assertThat(variables.get("SLURM_CONF")).isEqualTo(file);
    assertThat(variables.get("SLURM_WORKING_CLUSTER")).isNull();
  }

  @Test
  void anOlderNodeIsToldThePartition() {
    Struct launch = launch(2, "SLURM_JOB_PARTITION=short");
    assertThat(RecordCrossing.request("Launch", "24.11", "20.11", launch).text("partition"))
        .isEqualTo("short");
  }

  @Test
  void theVariablesOfAComponentGetTheirNewerNameToo() {
    Struct launch = launch(0, "SLURM_NNODES_PACK_GROUP_0=1", "SLURM_NTASKS_PACK_GROUP_1=3");
    assertThat(cross("19.05", "26.05", launch).get("SLURM_NTASKS_HET_GROUP_1")).isEqualTo("3");
  }

  @Test
  void aPlainJobsCpusAreNotThoseOfAComponent() {
    String name = "SLURM_JOB_CPUS_PER_NODE_PACK_GROUP_0";
    assertThat(cross("20.11", "24.11", launch(0, name + "=2")).get(name)).isNull();
    assertThat(cross("20.11", "24.11", launch(0, name + "=2").set("het_job_id", 7)).get(name))
        .isEqualTo("2");
  }

  @Test
  void theOldestNodeGetsAComponentsGpusOnlyUnderTheNameThatItKnows() {
    Struct launch =
        launch(
            0,
            "SLURM_TRES_PER_TASK_PACK_GROUP_0=gres/gpu:1",
            "SLURM_TRES_PER_TASK_HET_GROUP_0=gres/gpu:1");
    assertThat(cross("23.11", "19.05", launch).names())
        .contains("SLURM_GPUS_PER_TASK_PACK_GROUP_0")
        .doesNotContain("SLURM_GPUS_PER_TASK_HET_GROUP_0");
  }
}
