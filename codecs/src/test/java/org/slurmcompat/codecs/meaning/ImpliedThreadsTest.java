package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class ImpliedThreadsTest {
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
    assertThat(RecordCrossing.request("Launch", client, "24.11", launch).number("cpu_bind_type"))
        .isEqualTo(binding);
  }
}
