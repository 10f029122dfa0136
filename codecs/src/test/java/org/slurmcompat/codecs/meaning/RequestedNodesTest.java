package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.codecs.meaning.JobCrossing.cross;
import static org.slurmcompat.codecs.meaning.JobCrossing.newJob;

import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class RequestedNodesTest {
  private static Struct sevenTasks() {
    return newJob().set("num_tasks", 7).set("ntasks_per_node", 3);
  }

  @Test
  void aNewerControllerIsToldHowManyNodesTheTasksNeed() {
    assertThat(cross("22.05", "24.11", sevenTasks()).number("min_nodes")).isEqualTo(3);
    assertThat(cross("20.11", "23.11", sevenTasks().set("min_nodes", 1)).number("min_nodes"))
        .isEqualTo(3);
  }

  @Test
  void anOlderControllerFindsThemItself() {
    assertThat(cross("24.11", "20.11", sevenTasks().set("min_nodes", 3)).number("min_nodes"))
        .isEqualTo(JobCrossing.NO_VAL);
  }

  @Test
  void aCountThatWasGivenOrThatTheControllerFindsStays() {
    assertThat(cross("22.05", "24.11", sevenTasks().set("min_nodes", 1)).number("min_nodes"))
        .isEqualTo(1);
    assertThat(cross("19.05", "23.02", sevenTasks()).number("min_nodes"))
        .isEqualTo(JobCrossing.NO_VAL);
    assertThat(
            cross("24.11", "20.11", sevenTasks().set("min_nodes", 3).set("max_nodes", 3))
                .number("min_nodes"))
        .isEqualTo(3);
    assertThat(cross("22.05", "24.11", sevenTasks().set("job_id_str", "42")).number("min_nodes"))
        .isEqualTo(JobCrossing.NO_VAL);
  }

  @Test
  void aJobWithFewerGpusThanNodesIsRefusedWithTheReleases() {
    assertThatThrownBy(
            () -> cross("22.05", "24.11", sevenTasks().set("tres_per_job", "gres:gpu:a100:2")))
        .hasMessageStartingWith(
            "support for --gpus below the job's count of nodes was removed in Slurm 23.11");
    assertThat(
            cross("22.05", "24.11", sevenTasks().set("tres_per_job", "gres:gpu:3"))
                .number("min_nodes"))
        .isEqualTo(3);
  }

  @Test
  void theNodesForCountsThatTheCommandDerivedAreLeftToTheController() {
    Struct fromGpus =
        sevenTasks().set("tres_per_node", "gres:gpu:3").set("tres_per_task", "gres:gpu:1");
    assertThat(cross("22.05", "24.11", fromGpus).number("min_nodes")).isEqualTo(JobCrossing.NO_VAL);
    Struct fromThreads =
        sevenTasks()
            .set("sockets_per_node", 2)
            .set("cores_per_socket", 2)
            .set("threads_per_core", 1);
    assertThat(cross("22.05", "24.11", fromThreads).number("min_nodes")).isEqualTo(3);
    assertThat(cross("22.05", "24.11", fromThreads.set("num_tasks", 4)).number("min_nodes"))
        .isEqualTo(JobCrossing.NO_VAL);
  }
}
