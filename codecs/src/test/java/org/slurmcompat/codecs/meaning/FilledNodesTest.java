package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class FilledNodesTest {
  private static Struct salloc(int tasks) {
    return JobCrossing.newJob().set("num_tasks", tasks).set("ntasks_per_node", 3);
  }

  private static long tasks(String client, Struct job) {
    return JobCrossing.cross(client, "24.11", job).number("num_tasks");
  }

  @Test
  void theJobHasTheTasksAndCpusThatSallocWillExport() {
    assertThat(JobCrossing.cross("22.05", "23.02", salloc(5).set("min_cpus", 10)).asMap())
        .containsEntry("num_tasks", 6L)
        .containsEntry("min_cpus", 12L);
    assertThat(tasks("22.05", salloc(5).set("min_nodes", 3).set("max_nodes", 3))).isEqualTo(9);
  }

  @Test
  void aSingleNodeIsFilledAsTheClientsReleaseFillsIt() {
    assertThat(tasks("20.11", salloc(1))).isEqualTo(3);
    assertThat(tasks("22.05", salloc(1))).isEqualTo(1);
    assertThat(tasks("22.05", salloc(2))).isEqualTo(3);
    assertThat(tasks("22.05", salloc(1).set("cpus_per_task", 2))).isEqualTo(1);
  }

  @Test
  void aSingleNodeGetsNoGpusBeyondThoseOfTheTypedTasks() {
    assertThat(tasks("20.11", salloc(2).set("tres_per_task", "gpu:1"))).isEqualTo(2);
    assertThat(tasks("20.11", salloc(4).set("tres_per_task", "gpu:1"))).isEqualTo(6);
    assertThat(tasks("20.02", salloc(2).set("tres_per_task", "gpu:1"))).isEqualTo(3);
  }

  @Test
  void everyOtherCountStays() {
    assertThat(tasks("22.05", salloc(5).set("argv", List.of("hostname")))).isEqualTo(5);
    assertThat(tasks("22.05", salloc(5).set("script", "#!/bin/sh"))).isEqualTo(5);
    assertThat(tasks("22.05", salloc(5).set("job_id_str", "42"))).isEqualTo(5);
    assertThat(tasks("22.05", salloc(5).set("min_nodes", 1).set("max_nodes", 1))).isEqualTo(5);
    assertThat(tasks("20.11", salloc(5).set("overcommit", 1))).isEqualTo(5);
    assertThat(tasks("20.11", salloc(5).set("environment", List.of("SLURM_SUBMIT_DIR=/"))))
        .isEqualTo(5);
    assertThat(tasks("23.02", salloc(5))).isEqualTo(5);
  }

  @Test
  void theNodesThatTheGpusNeedAreFilledToo() {
    Struct job = salloc(3).set("min_nodes", 1).set("tres_per_node", "gpu:2");

    assertThat(tasks("20.11", job)).isEqualTo(3);
    assertThat(tasks("20.11", job.set("tres_per_job", "gpu:2"))).isEqualTo(3);
    assertThat(tasks("20.11", job.set("tres_per_job", "gpu:4"))).isEqualTo(6);
    assertThat(tasks("20.11", job.set("script", "#!/bin/sh"))).isEqualTo(6);
    assertThat(tasks("20.11", job.set("num_tasks", 4))).isEqualTo(4);
  }

  @Test
  void srunFillsItsNodeWhereItCountedTheThreadsThatWereAskedFor() {
    Struct job =
        salloc(1)
            .set("argv", List.of("hostname"))
            .set("sockets_per_node", 1)
            .set("cores_per_socket", 1);

    assertThat(tasks("19.05", job.set("threads_per_core", JobCrossing.NO_VAL16))).isEqualTo(1);
    assertThat(tasks("19.05", job.set("threads_per_core", 1))).isEqualTo(3);
    assertThat(tasks("22.05", job)).isEqualTo(3);
    assertThat(tasks("19.05", job.set("script", "#!/bin/sh"))).isEqualTo(1);
  }
}
