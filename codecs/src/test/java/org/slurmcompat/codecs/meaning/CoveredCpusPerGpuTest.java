package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class CoveredCpusPerGpuTest {
  @ParameterizedTest
  @CsvSource({
    "24.11, tres_per_job, 1, 4,",
    "24.11, tres_per_job, 1, 3, gres/gpu:2",
    "24.11, tres_per_node, 1, 8,",
    "24.11, tres_per_node, 1, 6, gres/gpu:2",
    "24.11, tres_per_job, 0xfffe, 4, gres/gpu:2",
    "22.05, tres_per_job, 1, 4, gres:gpu:2"
  })
  void isLeftOutOnlyWhereTypedCpusSufficeForAllGpus(
      String controller, String gpus, long perTask, int cpus, String sent) {
    Struct job =
        JobCrossing.newJob()
            .set("min_nodes", 2)
            .set(gpus, "gpu:2")
            .set("cpus_per_tres", "gpu:2")
            .set("cpus_per_task", perTask)
            .set("min_cpus", cpus);
    assertThat(JobCrossing.cross("20.11", controller, job).text("cpus_per_tres")).isEqualTo(sent);
  }
}
