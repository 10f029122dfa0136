package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class BindingListTest {
  @ParameterizedTest
  @CsvSource({
    "20.11, 0x4, cores,",
    "21.08, 0x200, rank_ldom,",
    "20.11, 0x100, 0x3, 0x3",
    "19.05, 0x400, 1, 1",
    "22.05, 0x4, cores, cores"
  })
  void anOlderNodeGetsOnlyAMapOrMasks(String node, long binding, String typed, String sent) {
    Struct launch = RecordCrossing.newLaunch().set("cpu_bind_type", binding).set("cpu_bind", typed);
    assertThat(RecordCrossing.request("Launch", "24.11", node, launch).text("cpu_bind"))
        .isEqualTo(sent);
  }
}
