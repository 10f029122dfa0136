package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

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
  void aNewerControllerGivesOnlyTheNodesThatTheTasksFill() {
    assertThat(mostNodes("22.05", "24.11", fourTasks(4))).isEqualTo(1);
    assertThat(mostNodes("19.05", "23.02", fourTasks(3))).isEqualTo(2);
    assertThat(mostNodes("22.05", "24.11", fourTasks(4).set("min_nodes", 2))).isEqualTo(2);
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
