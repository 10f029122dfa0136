package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class NodeRangeTest {
  private static Struct fourTasks(int perNode) {
    return JobCrossing.newJob()
        .set("num_tasks", 4)
        .set("ntasks_per_node", perNode)
        .set("min_nodes", 1)
        .set("max_nodes", 3);
  }

  private static long mostNodes(String client, String controller, Struct job) {
    return JobCrossing.cross(client, controller, job).number("max_nodes");
  }

  @Test
  void aJobGetsAtMostANodeForEachTask() {
    assertThat(mostNodes("22.05", "24.11", fourTasks(4))).isEqualTo(3);
    assertThat(mostNodes("19.05", "23.02", fourTasks(4).set("max_nodes", 9))).isEqualTo(4);
  }

  @Test
  void aJobWithATotalOfGpusGetsTheNodesThatItsTasksFill() {
    assertThat(mostNodes("20.11", "24.11", fourTasks(3).set("tres_per_job", "gpu:2"))).isEqualTo(2);
    assertThat(mostNodes("20.11", "24.11", fourTasks(4).set("tres_per_task", "gpu:1")))
        .isEqualTo(1);
  }

  @Test
  void sallocLeavesItsTasksToANewerControllerWhichThenFillsEveryNode() {
    Struct job = fourTasks(3).set("min_cpus", 4).set("bitflags", 0xc000);

    assertThat(JobCrossing.cross("22.05", "24.11", job).asMap())
        .containsEntry("num_tasks", JobCrossing.NO_VAL)
        .containsEntry("min_nodes", 2L)
        .containsEntry("min_cpus", 6L)
        .containsEntry("bitflags", 0x8000L);
  }

  @Test
  void srunKeepsItsTasks() {
    Struct job = fourTasks(4).set("argv", List.of("hostname")).set("bitflags", 0x4000);

    assertThat(JobCrossing.cross("22.05", "24.11", job).asMap())
        .containsEntry("num_tasks", 4L)
        .containsEntry("max_nodes", 3L)
        .containsEntry("bitflags", 0x4000L);
  }

  @Test
  void everyOtherRangeStays() {
    assertThat(mostNodes("22.05", "24.11", fourTasks(1))).isEqualTo(3);
    assertThat(mostNodes("22.05", "24.11", fourTasks(4).set("script", "#!/bin/sh"))).isEqualTo(3);
    assertThat(mostNodes("22.05", "24.11", fourTasks(4).set("job_id_str", "42"))).isEqualTo(3);
    assertThat(mostNodes("22.05", "24.11", fourTasks(4).set("num_tasks", JobCrossing.NO_VAL)))
        .isEqualTo(3);
    assertThat(mostNodes("20.11", "22.05", fourTasks(4))).isEqualTo(3);
    assertThat(mostNodes("23.02", "24.11", fourTasks(4))).isEqualTo(3);
  }
}
