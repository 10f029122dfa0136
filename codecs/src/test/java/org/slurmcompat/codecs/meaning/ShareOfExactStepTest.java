package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class ShareOfExactStepTest {
  private static Struct exactStep(long tasks) {
    return new Struct()
        .set("flags", 0x1)
        .set("max_nodes", 1)
        .set("relative", JobCrossing.NO_VAL16)
        .set("num_tasks", tasks)
        .set("cpu_count", tasks);
  }

  @ParameterizedTest
  @CsvSource({
    "22.05, 24.11, true",
    "23.02, 20.11, true",
    "22.05, 23.02, false",
    "20.11, 24.11, false"
  })
  void onlyTwoClientsLackItAndOnlyOnOtherClusters(String client, String cluster, boolean isOpen) {
    assertThat(ShareOfExactStep.isOpen(exactStep(2), Release.parse(client), Release.parse(cluster)))
        .isEqualTo(isOpen);
  }

  @ParameterizedTest
  @CsvSource({
    "srun --exact a, 4, 0x8000, 1, 16",
    "srun --exact a, 1, 0x8000, 1, 1",
    "srun --exact a, 1, 0xc000, 1, 4",
    "srun -n1 --exact a, 1, 0x8000, 1, 4",
    "srun -n5 --exact a, 5, 0x8000, 1, 5",
    "srun -n3 --exact a, 3, 0x8000, 0.5, 3",
    "srun -n1 --exact a, 1, 0x4000, 1, 1"
  })
  void theTasksGetTheirShareIfTheClustersSrunWouldStartThem(
      String line, long tasks, int flagsOfJob, double usable, long cpus) {
    Struct step = exactStep(tasks).set("submit_line", line);
    Struct job = new Struct().set("cpus_per_task", 4).set("bitflags", flagsOfJob);
    ShareOfExactStep.settle(
        step, Release.V22_05, Release.V24_11, job, Allocations.withCpus(16), usable);
    assertThat(step.number("cpu_count")).isEqualTo(cpus);
  }

  @Test
  void anOlderControllerCountsIdleThreadsToo() {
    Struct step = exactStep(3).set("submit_line", "srun -n3 --exact a");
    Struct job = new Struct().set("cpus_per_task", 4).set("bitflags", 0x8000);
    ShareOfExactStep.settle(
        step, Release.V22_05, Release.V20_11, job, Allocations.withCpus(16), 0.5);
    assertThat(step.number("cpu_count")).isEqualTo(12);
  }

  @Test
  void theCpusThatSrunAskedForItselfAreNoShare() {
    Struct withAllCpusOfItsJob = exactStep(2).set("cpu_count", 16);
    assertThat(
            ShareOfExactStep.toRemember(
                withAllCpusOfItsJob, withAllCpusOfItsJob, Release.V22_05, Release.V24_11))
        .isZero();
  }
}
