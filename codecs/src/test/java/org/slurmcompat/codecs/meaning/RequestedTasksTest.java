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
    return newJob().set("submit_line", "sbatch").set("ntasks_per_node", 4);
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

  @Test
  void countsTheTasksPerGpuThatOnly2011LeavesOpen() {
    Struct perJob = newJob().set("ntasks_per_tres", 3).set("tres_per_job", "gpu:t4:2");
    Struct perNode =
        newJob().set("ntasks_per_tres", 3).set("tres_per_node", "fpga:5,gpu").set("min_nodes", 4);

    assertThat(cross("20.11", "24.11", perJob).number("num_tasks")).isEqualTo(6);
    assertThat(cross("20.11", "24.11", perNode).number("num_tasks")).isEqualTo(12);
    assertThat(cross("20.11", "24.11", perJob.set("num_tasks", 5)).number("num_tasks"))
        .isEqualTo(6);
  }
}
