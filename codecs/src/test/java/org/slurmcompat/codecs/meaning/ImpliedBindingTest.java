package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class ImpliedBindingTest {
  private static long binding(String client, String node, Struct launch) {
    return RecordCrossing.request("Launch", client, node, launch).number("cpu_bind_type");
  }

  @ParameterizedTest
  @CsvSource({
    "20.11, 24.11, 0x84, 2, 0x82",
    "22.05, 24.11, 0x104, 2, 0x102",
    "22.05, 24.11, 0x84, 1, 0x84",
    "22.05, 24.11, 0x84, 0xffff, 0x84",
    "22.05, 24.11, 0x4, 2, 0x4",
    "24.11, 20.11, 0x82, 2, 0x84",
    "20.11, 22.05, 0x84, 2, 0x84"
  })
  void tasksThatShareACoreImplyThreadsOnlyOnANewerNode(
      String client, String node, long sent, long tasksPerCore, long binding) {
    Struct launch =
        RecordCrossing.newLaunch().set("cpu_bind_type", sent).set("ntasks_per_core", tasksPerCore);
    assertThat(binding(client, node, launch)).isEqualTo(binding);
  }

  @ParameterizedTest
  @CsvSource({
    "20.11, 0x82, 1, 0x80",
    "20.11, 0x102, 2, 0x100",
    "20.11, 0x2, 1, 0x2",
    "20.11, 0x82, 0xfffe, 0x82",
    "22.05, 0x82, 1, 0x82"
  })
  void aTypedMapOrMaskStandsAlone(String client, long sent, long threads, long binding) {
    Struct launch =
        RecordCrossing.newLaunch().set("cpu_bind_type", sent).set("threads_per_core", threads);
    assertThat(binding(client, "24.11", launch)).isEqualTo(binding);
  }

  @ParameterizedTest
  @CsvSource({"0xffff, 2, 0x208", "1, 2, 0x204", "2, 0xffff, 0x202"})
  void aTaskLimitTakesThePlaceOfTheThreads(long perCore, long perSocket, long binding) {
    Struct launch =
        RecordCrossing.newLaunch()
            .set("cpu_bind_type", 0x202)
            .set("threads_per_core", 2)
            .set("ntasks_per_core", perCore)
            .set("ntasks_per_socket", perSocket);
    assertThat(binding("20.11", "24.11", launch)).isEqualTo(binding);
  }

  @ParameterizedTest
  @CsvSource({
    "24.11, SLURM_NTASKS_PER_CORE=1, 1, 0, 0x4",
    "24.11, SLURM_NTASKS_PER_CORE=2, 2, 0, 0x2",
    "24.11, SLURM_NTASKS_PER_CORE=1, 1, 0x8, 0x8",
    "24.11, HOME=/, 1, 0, 0",
    "22.05, SLURM_NTASKS_PER_CORE=1, 1, 0, 0"
  })
  void aNewerNodeBindsByTheLimitThatSallocExported(
      String node, String variable, long perCore, long sent, long binding) {
    Struct launch =
        RecordCrossing.newLaunch()
            .set("environment", List.of(variable))
            .set("ntasks_per_core", perCore)
            .set("cpu_bind_type", sent);
    assertThat(binding("20.11", node, launch)).isEqualTo(binding);
  }

  @Test
  void aNodeOf2011AddsTheThreadsToAMap() {
    Struct launch =
        RecordCrossing.newLaunch().set("cpu_bind_type", 0x80).set("threads_per_core", 1);
    assertThat(binding("24.11", "20.11", launch)).isEqualTo(0x82);
    assertThat(binding("24.11", "22.05", launch)).isEqualTo(0x80);
  }

  @ParameterizedTest
  @CsvSource({"8, 0x2", "1, 0"})
  void tasksThatLackTheirJobsCpusAreNotBoundToFewer(long cpusPerTask, long binding) {
    Struct launch =
        RecordCrossing.newLaunch()
            .set("environment", List.of("SLURM_NTASKS_PER_CORE=2", "SLURM_CPUS_PER_TASK=8"))
            .set("ntasks_per_core", 2)
            .set("cpus_per_task", cpusPerTask);
    assertThat(binding("22.05", "24.11", launch)).isEqualTo(binding);
  }

  @ParameterizedTest
  @CsvSource({
    "22.05, SLURM_CPUS_PER_GPU=4 SLURM_NTASKS_PER_CORE=2, 2, 0x2, 0",
    "20.11, SLURM_CPUS_PER_GPU=4 SLURM_NTASKS_PER_CORE=1, 1, 0x4, 0",
    "22.05, SLURM_CPUS_PER_GPU=4 SLURM_NTASKS_PER_CORE=2 SLURM_MEM_PER_CPU=, 2, 0x2, 0x4",
    "22.05, SLURM_CPUS_PER_GPU=4 SLURM_NTASKS_PER_CORE=2, 2, 0x8, 0x8",
    "22.05, SLURM_NTASKS_PER_CORE=2, 2, 0x2, 0x2",
    "23.02, SLURM_CPUS_PER_GPU=4 SLURM_NTASKS_PER_CORE=2, 2, 0x2, 0x2"
  })
  void aTaskWithTheCpusOfItsGpusIsNotLeftOneThreadOfThem(
      String node, String variables, long perCore, long sent, long binding) {
    Struct launch =
        RecordCrossing.newLaunch()
            .set("environment", List.of(variables.split(" ", -1)))
            .set("ntasks_per_core", perCore)
            .set("cpus_per_task", 1)
            .set("cpu_bind_type", sent);
    assertThat(binding("24.11", node, launch)).isEqualTo(binding);
  }

  @ParameterizedTest
  @CsvSource({
    "22.05, SLURM_NTASKS_PER_CORE=2, 0x100",
    "22.05, SLURM_NTASKS_PER_CORE=2 SLURM_MEM_PER_CPU=, 0x104",
    "23.02, SLURM_NTASKS_PER_CORE=2, 0x102"
  })
  void anOlderSrunWouldNotInheritALevelForItsMasks(String node, String variables, long binding) {
    Struct launch =
        RecordCrossing.newLaunch()
            .set("environment", List.of(variables.split(" ", -1)))
            .set("ntasks_per_core", 2)
            .set("cpu_bind_type", 0x102);
    assertThat(binding("24.11", node, launch)).isEqualTo(binding);
  }
}
