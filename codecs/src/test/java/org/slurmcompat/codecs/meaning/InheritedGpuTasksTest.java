package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class InheritedGpuTasksTest {
  private static Struct onOneNode(String line, long tasks, long tasksPerGpu) {
    return new Struct()
        .set("submit_line", line)
        .set("flags", 0)
        .set("ntasks_per_tres", tasksPerGpu)
        .set("num_tasks", tasks)
        .set("cpu_count", tasks * 2)
        .set("min_nodes", 1);
  }

  @ParameterizedTest
  @CsvSource({
    "srun true, 2, 20.11, true",
    "srun -c2 true, 2, 20.11, true",
    "srun -n8 true, 2, 20.11, false",
    ", 2, 20.11, false",
    "srun true, 0xfffe, 20.11, false",
    "srun true, 0, 20.11, false",
    "srun true, 2, 21.08, false"
  })
  void onlyACountThatWasNotTypedIsOpen(
      String line, long tasksPerGpu, String client, boolean isOpen) {
    assertThat(InheritedGpuTasks.isOpen(onOneNode(line, 8, tasksPerGpu), Release.parse(client)))
        .isEqualTo(isOpen);
  }

  @ParameterizedTest
  @CsvSource({"8, 2, 1, 4", "2, 2, 1, 2", "8, 0, 1, 8", "8, 2, 2, 8"})
  void aStepOnAllNodesHasNoMoreTasksThanItsJob(
      long sent, long tasksPerGpuOfJob, long nodesOfJob, long tasks) {
    Struct step = onOneNode("srun true", sent, 2);
    Struct job =
        new Struct()
            .set("num_tasks", 4)
            .set("num_nodes", nodesOfJob)
            .set("ntasks_per_tres", tasksPerGpuOfJob);

    InheritedGpuTasks.limit(step, Release.V20_11, job);

    assertThat(step.number("num_tasks")).isEqualTo(tasks);
    assertThat(step.number("cpu_count")).isEqualTo(tasks * 2);
  }
}
