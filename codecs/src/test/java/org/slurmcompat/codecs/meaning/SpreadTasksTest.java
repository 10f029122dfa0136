package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class SpreadTasksTest {
  private static Struct tasksOfOneNode() {
    return JobCrossing.newJob()
        .set("num_tasks", 3)
        .set("ntasks_per_node", 3)
        .set("bitflags", SpreadTasks.SPREAD_JOB | RequestedFlags.JOB_NTASKS_SET);
  }

  private static long tasks(String client, String controller, Struct job) {
    return JobCrossing.cross(client, controller, job).number("num_tasks");
  }

  @Test
  void aNewerControllerCountsTheTasksAndSoFillsEveryNode() {
    assertThat(JobCrossing.cross("22.05", "24.11", tasksOfOneNode()).asMap())
        .containsEntry("num_tasks", JobCrossing.NO_VAL)
        .containsEntry("min_nodes", 1L)
        .containsEntry("bitflags", SpreadTasks.SPREAD_JOB);
  }

  @Test
  void everyOtherJobKeepsItsCount() {
    assertThat(tasks("22.05", "24.11", tasksOfOneNode().set("script", "#!/bin/sh"))).isEqualTo(3);
    assertThat(tasks("22.05", "24.11", tasksOfOneNode().set("bitflags", 0))).isEqualTo(3);
    assertThat(tasks("22.05", "24.11", tasksOfOneNode().set("overcommit", 1))).isEqualTo(3);
    assertThat(tasks("22.05", "24.11", tasksOfOneNode().set("max_nodes", 1))).isEqualTo(3);
    assertThat(tasks("22.05", "24.11", tasksOfOneNode().set("num_tasks", 6))).isEqualTo(6);
    assertThat(tasks("20.11", "22.05", tasksOfOneNode())).isEqualTo(3);
    assertThat(tasks("24.11", "22.05", tasksOfOneNode())).isEqualTo(3);
  }
}
