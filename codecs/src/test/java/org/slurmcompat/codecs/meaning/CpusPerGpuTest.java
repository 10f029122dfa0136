package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class CpusPerGpuTest {
  @ParameterizedTest
  @CsvSource({
    "24.11, 22.05, 3, 3, 0x9",
    "24.11, 22.05, 4, 16, 0x1",
    "26.05, 23.11, 3, 16, 0x1",
    "22.05, 24.11, 3, 16, 0x1"
  })
  void anOlderControllerGetsWholeNodesUnlessTasksShareTheCpusEvenly(
      String client, String controller, int tasks, long cpus, long flags) {
    Struct step =
        new Struct()
            .set("task_dist", 1)
            .set("flags", 1)
            .set("cpus_per_tres", "gres/gpu:4")
            .set("cpu_count", 16)
            .set("num_tasks", tasks);
    assertThat(RecordCrossing.request("StepRequest", client, controller, step).asMap())
        .containsEntry("cpu_count", cpus)
        .containsEntry("flags", flags);
  }

  @ParameterizedTest
  @CsvSource({
    "22.05, 1, 2, 2, 0x1",
    "20.11, 2, 1, 8, 0x1",
    "22.05, 4, 2, 8, 0x1",
    "22.05, 1, 3, 1, 0x9",
    "23.11, 1, 2, 8, 0x1"
  })
  void anOlderControllerIsToldOnlyTheCpusOfTheTasksThatItDoesNotAdd(
      String controller, int tasks, int tasksPerGpu, long cpus, long flags) {
    Struct twoGpus =
        new Struct()
            .set("task_dist", 1)
            .set("flags", 1)
            .set("cpus_per_tres", "gres/gpu:4")
            .set("cpu_count", 8)
            .set("ntasks_per_tres", tasksPerGpu)
            .set("num_tasks", tasks);
    assertThat(RecordCrossing.request("StepRequest", "24.11", controller, twoGpus).asMap())
        .containsEntry("cpu_count", cpus)
        .containsEntry("flags", flags);
  }

  @Test
  void tasksPerGpuAreRefusedForAControllerThatLacksThem() {
    Struct step = new Struct().set("task_dist", 1).set("ntasks_per_tres", 2);
    assertThatThrownBy(() -> RecordCrossing.request("StepRequest", "24.11", "20.02", step))
        .hasMessageContaining("--ntasks-per-gpu");
  }

  @Test
  void aStepThatOvercommitsGetsWholeNodesToo() {
    Struct step =
        new Struct()
            .set("task_dist", 1)
            .set("flags", 0x5)
            .set("cpus_per_tres", "gres/gpu:4")
            .set("cpu_count", 2)
            .set("num_tasks", 2);
    assertThat(RecordCrossing.request("StepRequest", "24.11", "22.05", step).number("flags"))
        .isEqualTo(0xd);
  }

  @ParameterizedTest
  @CsvSource({
    "22.05, 24.11, gres/gpu:4, 0x1",
    "22.05, 24.11, , 0x9",
    "19.05, 23.02, gres:gpu:4, 0x9",
    "23.11, 26.05, gres/gpu:4, 0x9"
  })
  void anOlderSrunsStepHasJustThoseCpusOnANewerCluster(
      String client, String controller, String perGpu, long flags) {
    Struct step = new Struct().set("flags", 0x9).set("cpus_per_tres", perGpu);
    CpusPerGpu.confine(step, Release.parse(client), Release.parse(controller));
    assertThat(step.number("flags")).isEqualTo(flags);
  }

  @Test
  void aStepThatMayHideItsOwnCountOfCpusIsNotConfined() {
    Struct step = new Struct().set("flags", 0xd).set("cpus_per_tres", "gres/gpu:4");
    CpusPerGpu.confine(step, Release.V20_11, Release.V24_11);
    assertThat(step.number("flags")).isEqualTo(0xd);
  }

  @ParameterizedTest
  @CsvSource({"none, 0", "gres/gpu:0, 0", "gres/fpga:1, 0", "gres/gpu, 2", ", 2"})
  void aStepThatAsksForNoGpusAsksForNoCpusOfThem(String perNode, long cpus) {
    Struct step =
        new Struct()
            .set("flags", 0x9)
            .set("cpus_per_tres", "gres/gpu:4")
            .set("cpu_count", 2)
            .set("tres_per_step", "cpu:2")
            .set("tres_per_node", perNode);
    CpusPerGpu.confine(step, Release.V22_05, Release.V24_11);
    assertThat(step.number("cpu_count")).isEqualTo(cpus);
  }

  @ParameterizedTest
  @CsvSource({
    "22.05, 24.11, 0x8, 1, true",
    "22.05, 24.11, 0x0, 1, false",
    "22.05, 24.11, 0x8, 65534, false",
    "23.11, 26.05, 0x8, 1, false",
    "20.11, 23.02, 0x8, 1, false"
  })
  void onlyAnOlderSrunsPlainStepWithIdleThreadsMayLackCores(
      String client, String controller, long flags, long threads, boolean expected) {
    Struct asked = new Struct().set("flags", flags).set("threads_per_core", threads);
    Struct step = new Struct().set("cpus_per_tres", "gres/gpu:2");
    assertThat(
            CpusPerGpu.mayLackCores(asked, step, Release.parse(client), Release.parse(controller)))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"65534, 0x8, ", "1, 0x0, gres/gpu:2"})
  void itGetsWholeNodesUnlessItsJobLeavesThreadsIdleToo(long ofJob, long flags, String perGpu) {
    Struct step = new Struct().set("flags", 0).set("cpus_per_tres", "gres/gpu:2");
    CpusPerGpu.releaseIfLackingCores(step, new Struct().set("threads_per_core", ofJob));
    assertThat(step.number("flags")).isEqualTo(flags);
    assertThat(step.text("cpus_per_tres")).isEqualTo(perGpu);
  }

  @Test
  void aRequestUpTo2002TellsNothingOfThreads() {
    Struct step = new Struct().set("cpus_per_tres", "gres/gpu:2");
    assertThat(CpusPerGpu.mayLackCores(new Struct(), step, Release.V20_02, Release.V26_05))
        .isFalse();
  }
}
