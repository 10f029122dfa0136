package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class OverlappingMemoryTest {
  @ParameterizedTest
  @CsvSource({
    "24.11, 19.05, 0x48, 0",
    "24.11, 19.05, 0x9, 500",
    "24.11, 20.11, 0x48, 500",
    "20.11, 19.05, 0x8, 500"
  })
  void onlyAClusterWithoutTheOptionIsAskedForNone(
      String client, String controller, long flags, long megabytes) {
    Struct step = new Struct().set("task_dist", 1).set("flags", flags).set("pn_min_memory", 500);
    assertThat(
            RecordCrossing.request("StepRequest", client, controller, step).number("pn_min_memory"))
        .isEqualTo(megabytes);
  }

  @ParameterizedTest
  @CsvSource({
    "false, 800, 100, false",
    "false, 801, 100, true",
    "false, 801, 0, false",
    "true, 250, 100, false",
    "true, 251, 100, true"
  })
  void aWishForMoreThanTheJobHasIsLeftForTheControllerToReject(
      boolean isPerCpu, long megabytes, long ofJobPerCpu, boolean isKept) {
    long wanted = megabytes | (isPerCpu ? Long.MIN_VALUE : 0);
    Struct allocation = Allocations.withCpus(8, 2);
    Struct job = new Struct().set("pn_min_memory", ofJobPerCpu | Long.MIN_VALUE);
    Struct step =
        new Struct()
            .set("pn_min_memory", 0)
            .set("cpu_count", 4)
            .set("max_nodes", 2)
            .set("relative", 0xfffe);
    OverlappingMemory.keepExcess(new Struct().set("pn_min_memory", wanted), step, job, allocation);
    assertThat(step.number("pn_min_memory")).isEqualTo(isKept ? wanted : 0);
  }
}
