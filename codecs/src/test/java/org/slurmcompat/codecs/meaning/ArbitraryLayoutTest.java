package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.JobCrossing.cross;
import static org.slurmcompat.codecs.meaning.JobCrossing.newJob;

import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class ArbitraryLayoutTest {
  private static Struct arbitrary(String nodes, int tasks) {
    return newJob().set("task_dist", 3).set("req_nodes", nodes).set("num_tasks", tasks);
  }

  @Test
  void anOlderControllerGetsEachNodeOnce() {
    assertThat(cross("24.11", "22.05", arbitrary("n[1,1-2]", 3)).asMap())
        .containsEntry("req_nodes", "n1,n2")
        .containsEntry("task_dist", 3L);
    assertThat(cross("24.11", "22.05", arbitrary("n[2,1]", 2)).text("req_nodes"))
        .isEqualTo("n[2,1]");
    assertThat(cross("26.05", "23.11", arbitrary("n[1,1-2]", 3)).text("req_nodes"))
        .isEqualTo("n[1,1-2]");
  }

  @Test
  void aNewerControllerIsNotGivenAListThatIsTooShort() {
    assertThat(cross("20.11", "24.11", arbitrary("n[1-2]", 3)).asMap())
        .containsEntry("req_nodes", "n[1-2]")
        .containsEntry("task_dist", 0x2000L);
    assertThat(cross("20.11", "24.11", arbitrary("n[1-2]", 2)).number("task_dist")).isEqualTo(3);
    assertThat(
            cross(
                    "20.11",
                    "24.11",
                    arbitrary("n1,n1,n2", 2).set("script", "#!/bin/sh").set("min_cpus", 4))
                .asMap())
        .containsEntry("min_cpus", 6L)
        .containsEntry("task_dist", 3L)
        .containsEntry("num_tasks", 3L);
    assertThat(cross("19.05", "23.02", arbitrary("n[1-2]", 3)).number("task_dist")).isEqualTo(3);
  }

  @Test
  void aControllerThatObeysRepeatsGetsTheTasksDealtOutEvenly() {
    assertThat(cross("20.02", "26.05", arbitrary("n[1-2]", 5)).asMap())
        .containsEntry("req_nodes", "n1,n2,n1,n2,n1")
        .containsEntry("task_dist", 3L);
    assertThat(cross("20.02", "26.05", arbitrary("n[1-2]", 70_000)).asMap())
        .containsEntry("req_nodes", "n[1-2]")
        .containsEntry("task_dist", 0x2000L);
    assertThat(cross("20.02", "26.05", arbitrary("n[1-2]", 4).set("task_dist", 1)).asMap())
        .containsEntry("req_nodes", "n[1-2]");
  }

  @Test
  void anOlderSallocGetsANodeForEachRepeat() {
    Struct job = arbitrary("n1,n1,n2", 2).set("min_nodes", 2).set("max_nodes", 2);
    assertThat(cross("20.11", "24.11", job).asMap())
        .containsEntry("min_nodes", 3L)
        .containsEntry("max_nodes", 3L)
        .containsEntry("num_tasks", 3L)
        .containsEntry("task_dist", 0x2000L);
    assertThat(cross("20.11", "24.11", job.set("num_tasks", 3)).number("max_nodes")).isEqualTo(2);
  }

  @Test
  void aListThatCannotBeReadIsLeftToTheController() {
    assertThat(cross("24.11", "22.05", arbitrary("n[1", 2)).text("req_nodes")).isEqualTo("n[1");
  }
}
