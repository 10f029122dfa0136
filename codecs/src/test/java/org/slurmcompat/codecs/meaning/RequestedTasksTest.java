package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.JobCrossing.NO_VAL;
import static org.slurmcompat.codecs.meaning.JobCrossing.cross;
import static org.slurmcompat.codecs.meaning.JobCrossing.newJob;
import static org.slurmcompat.codecs.meaning.JobCrossing.update;

import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class RequestedTasksTest {
  private static Struct fourPerNode() {
    return newJob()
        .set("submit_line", "sbatch")
        .set("script", "#!/bin/sh")
        .set("ntasks_per_node", 4);
  }

  private static long tasksOn(String controller, Struct job) {
    return cross("24.11", controller, job).number("num_tasks");
  }

  @Test
  void countsTheTasksOfAFixedNumberOfNodes() {
    assertThat(tasksOn("22.05", fourPerNode())).isEqualTo(4);
    assertThat(tasksOn("19.05", fourPerNode().set("min_nodes", 3).set("max_nodes", 3)))
        .isEqualTo(12);
  }

  @Test
  void leavesEveryOtherCountAlone() {
    assertThat(tasksOn("22.05", fourPerNode().set("num_tasks", 7))).isEqualTo(7);
    assertThat(tasksOn("22.05", fourPerNode().set("min_nodes", 2).set("max_nodes", 3)))
        .isEqualTo(NO_VAL);
    assertThat(tasksOn("22.05", update().set("ntasks_per_node", 4))).isEqualTo(NO_VAL);
    assertThat(tasksOn("23.02", fourPerNode())).isEqualTo(NO_VAL);
  }
}
