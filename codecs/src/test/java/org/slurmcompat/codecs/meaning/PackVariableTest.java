package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class PackVariableTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "20.11 | 21.08 | 0x800002 | block | block,pack",
        "19.05 | 26.05 | 0x400002 | block | block,nopack",
        "24.11 | 20.11 | 0x800002 | block,pack | block",
        "20.11 | 24.11 | 0x2 | block | block",
        "19.05 | 20.11 | 0x800002 | block | block"
      })
  void theJobsSrunIsToldAsByTheClustersSbatch(
      String client, String controller, long distribution, String sent, String expected) {
    Struct job =
        JobCrossing.newJob()
            .set("task_dist", distribution)
            .set("environment", List.of("SLURM_SUBMIT_DIR=/", "SLURM_DISTRIBUTION=" + sent));
    assertThat(
            new Variables(JobCrossing.cross(client, controller, job).get("environment"))
                .get("SLURM_DISTRIBUTION"))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"20.11, 21.08,", "19.05, 20.11, block"})
  void aNewerClustersJobLacksTheDistributionWithinNodes(
      String client, String controller, String expected) {
    Struct job =
        JobCrossing.newJob()
            .set("task_dist", 1)
            .set("environment", List.of("SLURM_SUBMIT_DIR=/", "SLURM_DIST_LLLP=block"));

    assertThat(
            new Variables(JobCrossing.cross(client, controller, job).get("environment"))
                .get("SLURM_DIST_LLLP"))
        .isEqualTo(expected);
  }
}
