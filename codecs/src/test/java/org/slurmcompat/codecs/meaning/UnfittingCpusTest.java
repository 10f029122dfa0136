package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.JobCrossing.NO_VAL16;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class UnfittingCpusTest {
  private static final Release CLIENT = Release.V24_11;

  private static Struct step(String typed) {
    return new Struct()
        .set("submit_line", typed)
        .set("flags", 0x1)
        .set("threads_per_core", 1)
        .set("relative", NO_VAL16)
        .set("max_nodes", 1)
        .set("num_tasks", 2)
        .set("cpu_count", 4)
        .set("tres_per_task", "cpu=2,cpu:2");
  }

  @ParameterizedTest
  @CsvSource({
    "srun --hint=nomultithread a, V22_05, true",
    "srun --hint=nomultithread a, V23_02, true",
    "srun --hint=nomultithread a, V20_11, false",
    "srun -c2 a, V22_05, false",
    "srun -lc 2 a, V22_05, false",
    "srun --cpus-per-task=2 a, V22_05, false",
    "srun --tres-per-task=cpu=2 a, V22_05, false"
  })
  void onlyAnInheritedCountIsGivenUp(String typed, Release controller, boolean isOpen) {
    assertThat(UnfittingCpus.isOpen(step(typed), CLIENT, controller)).isEqualTo(isOpen);
  }

  @ParameterizedTest
  @CsvSource({"srun a, 8, 4, 0x1", "srun a, 4, 2, 0x9", "srun --exact a, 4, 2, 0x1"})
  void tasksThatLackCoresGetOneCpuEach(String typed, long ofJob, long cpus, long flags) {
    Struct step = step(typed);
    Struct allocation = Allocations.withCpus(ofJob);

    UnfittingCpus.drop(step, CLIENT, allocation, 0.5);

    assertThat(step.asMap()).containsEntry("cpu_count", cpus).containsEntry("flags", flags);
    assertThat(UnfittingCpus.hasOneCpuForEachTask(step(typed), step, CLIENT, Release.V22_05))
        .isEqualTo(cpus == 2);
  }

  @ParameterizedTest
  @CsvSource({"4, 4", "3, 2"})
  void soDoTasksThatAreTooManyForTheJob(long ofJob, long cpus) {
    Struct asked = step("srun -n2 a").set("threads_per_core", NO_VAL16);
    Struct step = step("srun -n2 a").set("threads_per_core", NO_VAL16);
    assertThat(UnfittingCpus.isOpen(step, CLIENT, Release.V22_05)).isTrue();

    UnfittingCpus.drop(step, CLIENT, Allocations.withCpus(ofJob), 1);

    assertThat(step.number("cpu_count")).isEqualTo(cpus);
    assertThat(UnfittingCpus.hasOneCpuForEachTask(asked, step, CLIENT, Release.V22_05))
        .isEqualTo(cpus == 2);
  }

  private static Struct oldStep(String typed) {
    return new Struct()
        .set("submit_line", typed)
        .set("overcommit", 0)
        .set("relative", 1)
        .set("max_nodes", 1)
        .set("num_tasks", 2)
        .set("cpu_count", 4);
  }

  @ParameterizedTest
  @CsvSource({
    "srun -n2 a, true",
    "srun -n2 -c2 a, false",
    "srun -n2 --threads-per-core=1 a, false",
    ", false"
  })
  void anOldSrunGivesItUpOnlyIfItsLineLacksIt(String typed, boolean isOpen) {
    assertThat(UnfittingCpus.isOpen(oldStep(typed), Release.V20_02, Release.V22_05))
        .isEqualTo(isOpen);
  }

  @ParameterizedTest
  @CsvSource({"4, 4", "2, 2"})
  void itDoesSoOnANodeThatGotTooFewOfTheJobsCpus(long ofSecondNode, long cpus) {
    Struct step = oldStep("srun -n2 -N1 -r1 a");

    UnfittingCpus.drop(step, Release.V20_02, Allocations.withCpus(6, ofSecondNode), 1);

    assertThat(step.number("cpu_count")).isEqualTo(cpus);
    assertThat(
            UnfittingCpus.hasOneCpuForEachTask(oldStep(null), step, Release.V20_02, Release.V22_05))
        .isEqualTo(cpus == 2);
  }
}
