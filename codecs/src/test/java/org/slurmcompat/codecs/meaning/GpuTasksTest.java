package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class GpuTasksTest {
  private static Struct twoGpusPerTask() {
    return JobCrossing.newJob()
        .set("ntasks_per_tres", JobCrossing.NO_VAL16)
        .set("script", "#!/bin/sh")
        .set("tres_per_task", "gpu:t4:2");
  }

  private static Struct onThreeNodes() {
    return twoGpusPerTask().set("min_nodes", 3).set("max_nodes", 3);
  }

  private static long tasks(String client, String controller, Struct job) {
    return JobCrossing.cross(client, controller, job).number("num_tasks");
  }

  @Test
  void countsTheTasksPerGpuThatOnly2011LeavesOpen() {
    Struct perJob = JobCrossing.newJob().set("ntasks_per_tres", 3).set("tres_per_job", "gpu:t4:2");
    Struct perNode =
        JobCrossing.newJob()
            .set("ntasks_per_tres", 3)
            .set("tres_per_node", "fpga:5,gpu")
            .set("min_nodes", 4);
    assertThat(tasks("20.11", "24.11", perJob)).isEqualTo(6);
    assertThat(tasks("20.11", "24.11", perNode)).isEqualTo(12);
    assertThat(tasks("20.11", "24.11", perNode.set("tres_per_node", "gpu:3,gpu:2"))).isEqualTo(24);
    assertThat(tasks("20.11", "24.11", perJob.set("num_tasks", 5))).isEqualTo(6);
  }

  @Test
  void countsTheTasksOfABatchJobWithGpusPerTask() {
    assertThat(tasks("20.11", "24.11", onThreeNodes())).isEqualTo(3);
    assertThat(tasks("19.05", "23.02", twoGpusPerTask().set("tres_per_job", "gpu:t4:8")))
        .isEqualTo(4);
  }

  @Test
  void anAllocationIsCountedLikeABatchJob() {
    assertThat(tasks("20.11", "24.11", onThreeNodes().set("script", null))).isEqualTo(3);
  }

  @Test
  void refusesNodesWhoseOneTaskEachLeavesGpusOver() {
    assertThatThrownBy(
            () -> tasks("20.11", "24.11", onThreeNodes().set("tres_per_job", "gpu:t4:8")))
        .hasMessage("3 tasks with --gpus-per-task=2 do not add up to --gpus=8");
  }

  @Test
  void refusesTasksWhoseGpusAreNotThoseOfTheJob() {
    Struct job = twoGpusPerTask().set("num_tasks", 3);
    assertThat(tasks("20.11", "24.11", job.set("tres_per_job", "gpu:t4:6"))).isEqualTo(3);
    assertThat(tasks("20.11", "24.11", job.set("tres_per_job", "gpu:a100:2"))).isEqualTo(3);
    assertThatThrownBy(() -> tasks("20.11", "24.11", job.set("tres_per_job", "gpu:t4:4")))
        .hasMessage("3 tasks with --gpus-per-task=2 do not add up to --gpus=4");
  }

  @Test
  void leavesEveryOtherCountToTheController() {
    assertThat(tasks("20.11", "24.11", onThreeNodes().set("num_tasks", 5))).isEqualTo(5);
    assertThat(
            List.of(
                tasks("20.11", "22.05", onThreeNodes()),
                tasks("20.11", "24.11", onThreeNodes().set("max_nodes", 4)),
                tasks("20.11", "24.11", onThreeNodes().set("cpus_per_task", 2)),
                tasks("20.11", "24.11", twoGpusPerTask().set("tres_per_job", "gpu:t4:3"))))
        .containsOnly(JobCrossing.NO_VAL);
  }
}
