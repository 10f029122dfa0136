package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.JobCrossing.NO_VAL16;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class TasksOfOtherNodesTest {
  private static final Struct THREE_NODES = Allocations.withCpus(4, 4, 4);

  private static Struct onTwoNodes(String line, long tasks) {
    return new Struct()
        .set("submit_line", line)
        .set("flags", 0x1)
        .set("num_tasks", tasks)
        .set("cpu_count", tasks * 2)
        .set("tres_per_task", "cpu:2")
        .set("min_nodes", 2)
        .set("max_nodes", 2)
        .set("relative", NO_VAL16);
  }

  @ParameterizedTest
  @CsvSource({
    "srun -N2 -c2 true, 22.05, 24.11, true",
    "srun --nodes=2 -c2 true, 22.05, 26.05, true",
    "srun -N2 -n6 -c2 true, 22.05, 24.11, false",
    "srun -N2 -ln6 -c2 true, 22.05, 24.11, false",
    "srun -N2 --ntasks-per-node=3 -c2 true, 22.05, 24.11, false",
    "srun -c2 true, 22.05, 24.11, false",
    "srun -x n3 -c2 true, 22.05, 24.11, true",
    "srun -N2 -c2 true, 20.11, 24.11, true",
    "srun -N2 -n6 -c2 true, 19.05, 26.05, false",
    ", 20.11, 24.11, false",
    "srun -N2 true, 20.11, 23.02, true",
    "srun -N2 -c2 true, 20.11, 23.02, false",
    "srun -N2 -c2 true, 22.05, 23.11, false"
  })
  void onlyACountThatWasNotTypedIsOpen(String line, String client, String cluster, boolean isOpen) {
    assertThat(
            TasksOfOtherNodes.isOpen(
                onTwoNodes(line, 6), Release.parse(client), Release.parse(cluster)))
        .isEqualTo(isOpen);
  }

  @ParameterizedTest
  @CsvSource({"6, 0, 4", "6, 0x4000, 6", "5, 0, 5", "3, 0, 3"})
  void theCountOfAllNodesBecomesThatOfTheSteps(long sent, long flagsOfJob, long tasks) {
    Struct step = onTwoNodes("srun -N2 -c2 true", sent);
    TasksOfOtherNodes.recount(
        step,
        Release.V22_05,
        Release.V24_11,
        new Struct().set("bitflags", flagsOfJob),
        THREE_NODES);
    assertThat(step.number("num_tasks")).isEqualTo(tasks);
    assertThat(step.number("cpu_count")).isEqualTo(tasks * 2);
  }

  @ParameterizedTest
  @CsvSource({"srun -N2 -c1 true, 0, 8", "srun -N2 true, 0x8000, 8", "srun -N2 true, 0, 12"})
  void anOldRequestWithOneCpuForEachTaskNeedsASignOfTheOption(
      String line, long flagsOfJob, long tasks) {
    Struct step = onTwoNodes(line, 12).set("cpu_count", 12).set("tres_per_task", null);

    TasksOfOtherNodes.recount(
        step,
        Release.V20_11,
        Release.V24_11,
        new Struct().set("bitflags", flagsOfJob),
        THREE_NODES);

    assertThat(step.number("num_tasks")).isEqualTo(tasks);
  }

  @Test
  void whereSrunDoesNotInheritTheOptionEachNodeGetsOneTask() {
    Struct step = onTwoNodes("srun -N2 true", 6);
    TasksOfOtherNodes.recount(
        step, Release.V20_11, Release.V23_02, new Struct().set("bitflags", 0), THREE_NODES);
    assertThat(step.asMap()).containsEntry("num_tasks", 2L).containsEntry("cpu_count", 4L);
  }
}
