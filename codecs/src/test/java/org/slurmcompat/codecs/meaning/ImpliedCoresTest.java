package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class ImpliedCoresTest {
  @ParameterizedTest
  @CsvSource({
    "20.11, 24.11, 0x84, 2, 0x82",
    "22.05, 24.11, 0x104, 2, 0x102",
    "22.05, 24.11, 0x84, 1, 0x84",
    "22.05, 24.11, 0x84, 0xffff, 0x84",
    "22.05, 24.11, 0x4, 2, 0x4",
    "23.02, 24.11, 0x84, 2, 0x84",
    "20.11, 22.05, 0x84, 2, 0x84"
  })
  void tasksThatShareACoreImplyThreadsOnANewerNode(
      String client, String node, long sent, long tasksPerCore, long binding) {
    Struct launch =
        RecordCrossing.newLaunch().set("cpu_bind_type", sent).set("ntasks_per_core", tasksPerCore);
    assertThat(RecordCrossing.request("Launch", client, node, launch).number("cpu_bind_type"))
        .isEqualTo(binding);
  }
}
