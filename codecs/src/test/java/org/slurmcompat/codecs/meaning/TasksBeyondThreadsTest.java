package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class TasksBeyondThreadsTest {
  private static final String FROM_SBATCH = "SLURM_SUBMIT_DIR=/home/alice";

  private static Struct job(long tasks, long threads, String... variables) {
    return JobCrossing.newJob()
        .set("ntasks_per_core", tasks)
        .set("threads_per_core", threads)
        .set("environment", List.of(variables));
  }

  @ParameterizedTest
  @CsvSource({
    "22.05, 23.02, 2, 1, false",
    "20.02, 26.05, 2, 1, false",
    "22.05, 24.11, 2, 2, true",
    "20.11, 22.05, 2, 1, true",
    "24.11, 22.05, 2, 1, true"
  })
  void aBatchJobLosesALimitThatTheNodesSrunWouldReject(
      String client, String cluster, long tasks, long threads, boolean isKept) {
    String exported = "SLURM_NTASKS_PER_CORE=" + tasks;
    Struct asked = job(tasks, threads, FROM_SBATCH, exported, "SLURM_THREADS_PER_CORE=" + threads);

    Struct sent = JobCrossing.cross(client, cluster, asked);

    assertThat(sent.number("ntasks_per_core")).isEqualTo(isKept ? tasks : JobCrossing.NO_VAL16);
    assertThat(sent.list("environment").contains(exported)).isEqualTo(isKept);
  }

  @Test
  void aJobWhoseStepsTheClientStartsKeepsIt() {
    assertThat(JobCrossing.cross("22.05", "24.11", job(2, 1)).number("ntasks_per_core"))
        .isEqualTo(2);
  }

  @Test
  void eachComponentGoesByItsOwnThreads() {
    Struct asked =
        job(
            2,
            JobCrossing.NO_VAL16,
            FROM_SBATCH,
            "SLURM_NTASKS_PER_CORE_HET_GROUP_0=2",
            "SLURM_NTASKS_PER_CORE_HET_GROUP_1=2",
            "SLURM_THREADS_PER_CORE_HET_GROUP_1=1");

    Struct sent = JobCrossing.cross("22.05", "24.11", asked);

    assertThat(sent.number("ntasks_per_core")).isEqualTo(2);
    assertThat(sent.list("environment").stream().map(String::valueOf))
        .contains("SLURM_NTASKS_PER_CORE_HET_GROUP_0=2")
        .doesNotContain("SLURM_NTASKS_PER_CORE_HET_GROUP_1=2");
  }
}
