package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.JobCrossing.NO_VAL16;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class TaskMemoryTest {
  private static final long PER_CPU = Long.MIN_VALUE;

  private static Struct step(long asked, int tasks, int cpus, int nodes, long flags) {
    return new Struct()
        .set("pn_min_memory", asked)
        .set("num_tasks", tasks)
        .set("cpu_count", cpus)
        .set("min_nodes", nodes)
        .set("max_nodes", nodes)
        .set("relative", NO_VAL16)
        .set("flags", flags);
  }

  private static Struct job(long memory) {
    return new Struct().set("cpus_per_task", 1).set("pn_min_memory", memory);
  }

  /** In a job with eight CPUs on each of three nodes. */
  private static long settled(Struct step, Struct job) {
    return settled(null, step, job);
  }

  private static long settled(String typed, Struct step, Struct job) {
    if (TaskMemory.isOpen(step, Release.V19_05, Release.V26_05)) {
      TaskMemory.settle(
          new Struct().set("submit_line", typed),
          step,
          Release.V26_05,
          job,
          Allocations.withCpus(8, 8, 8));
    }
    return step.number("pn_min_memory");
  }

  private static long memory(long asked, int tasks, int cpus, int nodes, long flags) {
    return settled(step(asked, tasks, cpus, nodes, flags), job(PER_CPU | 100));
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

  @Test
  void aLaterClientsStepNeedsNoLookup() {
    Struct step = step(PER_CPU | 100, 2, 8, 1, 0x8);
    assertThat(TaskMemory.isOpen(step, Release.V20_11, Release.V26_05)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"cpu=1, true", ", false"})
  void oneCpuForEachTaskCountsIfTheJobAskedForIt(String ofJob, boolean isByNode) {
    Struct job = job(PER_CPU | 100).set("tres_per_task", ofJob);
    assertThat(settled(step(PER_CPU | 100, 3, 3, 1, 0x8), job))
        .isEqualTo(isByNode ? 300 : PER_CPU | 100);
  }

  @ParameterizedTest
  @CsvSource({"srun -c1 a, true", "srun --cpus-per-task=1 a, true", "srun -l a, false"})
  void orIfTheStepsLineDoes(String typed, boolean isByNode) {
    assertThat(settled(typed, step(PER_CPU | 100, 3, 3, 1, 0x8), job(PER_CPU | 100)))
        .isEqualTo(isByNode ? 300 : PER_CPU | 100);
  }

  @ParameterizedTest
  @CsvSource({"800, true", "799, false", "0, true"})
  void aStepWithMoreThanItsJobHasGoesOnAskingForEachCpu(long ofJob, boolean isByNode) {
    assertThat(settled(step(PER_CPU | 100, 2, 8, 1, 0x8), job(ofJob)))
        .isEqualTo(isByNode ? 800 : PER_CPU | 100);
  }
}
