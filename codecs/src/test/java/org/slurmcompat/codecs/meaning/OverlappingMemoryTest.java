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
}
