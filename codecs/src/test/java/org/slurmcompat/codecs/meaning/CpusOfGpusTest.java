package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class CpusOfGpusTest {
  @ParameterizedTest
  @CsvSource({
    "19.05, gres/gpu:4, 1, 1",
    "19.05, gres/gpu:4, 0xfffffffe, 8",
    "19.05, , 1, 8",
    "20.02, gres/gpu:4, 1, 8"
  })
  void theOldestControllerIsAskedOneCpuForEachTask(
      String controller, String perGpu, long tasks, long cpus) {
    Struct job =
        JobCrossing.newJob()
            .set("min_cpus", 8)
            .set("num_tasks", tasks)
            .set("cpus_per_tres", perGpu);
    assertThat(JobCrossing.cross("24.11", controller, job).number("min_cpus")).isEqualTo(cpus);
  }

  @Test
  void theTasksOfEachNodeCountToo() {
    Struct job =
        JobCrossing.newJob()
            .set("submit_line", "salloc")
            .set("min_nodes", 2)
            .set("ntasks_per_node", 4)
            .set("min_cpus", 32)
            .set("cpus_per_tres", "gres/gpu:4");

    assertThat(JobCrossing.cross("26.05", "19.05", job).number("min_cpus")).isEqualTo(8);
  }
}
