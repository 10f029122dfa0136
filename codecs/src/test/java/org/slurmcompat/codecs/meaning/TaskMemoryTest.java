package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.JobCrossing.NO_VAL16;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class TaskMemoryTest {
  private static final long PER_CPU = Long.MIN_VALUE;

  private static long memory(long asked, int tasks, int cpus, int nodes, long flags) {
    Struct step =
        new Struct()
            .set("pn_min_memory", asked)
            .set("num_tasks", tasks)
            .set("cpu_count", cpus)
            .set("min_nodes", nodes)
            .set("max_nodes", nodes)
            .set("flags", flags);
    TaskMemory.reckon(step);
    return step.number("pn_min_memory");
  }

  @ParameterizedTest
  @CsvSource({"2, 8, 1, 800", "3, 6, 3, 200"})
  void eachNodeHoldsTheMemoryOfItsTasks(int tasks, int cpus, int nodes, long megabytes) {
    assertThat(memory(PER_CPU | 100, tasks, cpus, nodes, 0x8)).isEqualTo(megabytes);
  }

  @ParameterizedTest
  @CsvSource({"3, 6, 2, 0x8", "2, 2, 1, 0x8", "2, 8, 1, 0x1", "2, 8, 1, 0xc"})
  void anyOtherStepKeepsItsWish(int tasks, int cpus, int nodes, long flags) {
    assertThat(memory(PER_CPU | 100, tasks, cpus, nodes, flags)).isEqualTo(PER_CPU | 100);
  }

  @Test
  void soDoesOneThatAsksByTheNodeOrForNone() {
    assertThat(memory(100, 2, 8, 1, 0x8)).isEqualTo(100);
    assertThat(memory(PER_CPU, 2, 8, 1, 0x8)).isEqualTo(PER_CPU);
  }

  @ParameterizedTest
  @CsvSource({"cpu=1, true", ", false"})
  void oneCpuForEachTaskCountsIfTheJobAskedForIt(String ofJob, boolean isByNode) {
    Struct step =
        new Struct()
            .set("pn_min_memory", PER_CPU | 100)
            .set("num_tasks", 3)
            .set("cpu_count", 3)
            .set("min_nodes", 1)
            .set("max_nodes", 1)
            .set("flags", 0x8);
    assertThat(TaskMemory.mayInheritOneCpu(step, Release.V20_11, Release.V26_05)).isFalse();
    assertThat(TaskMemory.mayInheritOneCpu(step, Release.V19_05, Release.V26_05)).isTrue();
    Struct job = new Struct().set("cpus_per_task", 1).set("tres_per_task", ofJob);
    TaskMemory.reckonIfInherited(step, Release.V26_05, job);
    assertThat(step.number("pn_min_memory")).isEqualTo(isByNode ? 300 : PER_CPU | 100);
  }

  @ParameterizedTest
  @CsvSource({"200, true", "300, false"})
  void aStepWithMoreThanItsJobHasAsksForEachCpuAgain(long megabytes, boolean staysByNode) {
    Struct asked = new Struct().set("pn_min_memory", PER_CPU | 100);
    Struct step =
        new Struct()
            .set("pn_min_memory", megabytes)
            .set("min_nodes", 1)
            .set("max_nodes", 1)
            .set("relative", NO_VAL16);
    Struct twoCpus =
        new Struct()
            .set("node_list", "n1")
            .set("cpus_per_node", List.of(2L))
            .set("cpu_count_reps", List.of(1L));
    assertThat(TaskMemory.isReckoned(asked, asked)).isFalse();
    assertThat(TaskMemory.isReckoned(asked, step)).isTrue();
    TaskMemory.undoIfExcessive(
        asked, step, new Struct().set("pn_min_memory", PER_CPU | 100), twoCpus);
    assertThat(step.number("pn_min_memory")).isEqualTo(staysByNode ? megabytes : PER_CPU | 100);
  }
}
