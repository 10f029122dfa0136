package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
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

  private static Struct withEightCpusOnEach(int mostNodes, int perTask, long tasks) {
    return JobCrossing.newJob()
        .set("min_nodes", 1)
        .set("max_nodes", mostNodes)
        .set("num_tasks", tasks)
        .set("tres_per_node", "gpu:2")
        .set("cpus_per_tres", "gpu:4")
        .set("cpus_per_task", perTask)
        .set("min_cpus", perTask);
  }

  @Test
  void aJobThatMightNeverStartIsRefused() {
    Struct job = withEightCpusOnEach(2, 3, 0xfffffffeL);

    assertThatThrownBy(() -> JobCrossing.cross("20.11", "24.11", job))
        .hasMessageStartingWith("--cpus-per-gpu beside --cpus-per-task was removed in Slurm 21.08");
  }

  @ParameterizedTest
  @CsvSource({"1, 3, 0xfffffffe", "2, 4, 0xfffffffe", "2, 3, 1"})
  void oneThatStartsIsNot(int mostNodes, int perTask, long tasks) {
    Struct job = withEightCpusOnEach(mostNodes, perTask, tasks);

    assertThat(JobCrossing.cross("20.11", "24.11", job).text("cpus_per_tres"))
        .isEqualTo("gres/gpu:4");
  }
}
