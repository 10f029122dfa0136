package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class TasksOfIdleThreadsTest {
  private static Struct step(String line, long tasks) {
    return new Struct()
        .set("submit_line", line)
        .set("flags", 0x1)
        .set("num_tasks", tasks)
        .set("cpu_count", tasks * 4)
        .set("tres_per_task", "cpu:4")
        .set("threads_per_core", 1)
        .set("max_nodes", 1)
        .set("relative", NO_VAL16);
  }

  @ParameterizedTest
  @CsvSource({
    "srun true, 21.08, 19.05, true",
    "srun -c4 true, 23.11, 20.02, true",
    "srun --ntasks-per-core=1 true, 23.11, 19.05, true",
    "srun -n2 true, 23.11, 19.05, false",
    "srun --ntasks-per-node=2 true, 23.11, 19.05, false",
    "srun true, 23.11, 20.11, false",
    "srun true, 24.05, 19.05, false"
  })
  void onlyACountThatSrunMadeIsOpen(String line, String client, String cluster, boolean isOpen) {
    assertThat(
            TasksOfIdleThreads.isOpen(step(line, 2), Release.parse(client), Release.parse(cluster)))
        .isEqualTo(isOpen);
  }

  @ParameterizedTest
  @CsvSource({"4, 1, 0, 2", "4, 1, 0x4000, 4", "4, 0xfffe, 0, 4", "3, 1, 0, 3"})
  void theCountLeavesOutTheThreadsThatTheJobKeepsIdle(
      long sent, long threadsOfJob, long flagsOfJob, long tasks) {
    Struct step = step("srun true", sent);
    Struct job = new Struct().set("threads_per_core", threadsOfJob).set("bitflags", flagsOfJob);
    TasksOfIdleThreads.recount(step, Release.V23_11, job, Allocations.withCpus(16), 0.5);
    assertThat(step.number("num_tasks")).isEqualTo(tasks);
    assertThat(step.number("cpu_count")).isEqualTo(tasks * 4);
  }

  @ParameterizedTest
  @CsvSource({"2, 20.11, true", "0xfffe, 20.11, false", "2, 21.08, false"})
  void withTasksForEachGpuItIsOpenOnOneMoreRelease(int perGpu, String cluster, boolean isOpen) {
    Struct step = step("srun -c4 true", 4).set("ntasks_per_tres", perGpu);
    assertThat(TasksOfIdleThreads.isOpen(step, Release.V23_11, Release.parse(cluster)))
        .isEqualTo(isOpen);
  }

  @Test
  void theCountThatAJobHasFromItsGpusIsRestored() {
    Struct step = step("srun -c4 true", 4).set("ntasks_per_tres", 1);
    Struct job =
        new Struct().set("threads_per_core", 1).set("bitflags", 0x4000).set("num_tasks", 2);
    TasksOfIdleThreads.recount(step, Release.V22_05, job, Allocations.withCpus(16), 0.5);
    assertThat(step.number("num_tasks")).isEqualTo(2);
  }
}
