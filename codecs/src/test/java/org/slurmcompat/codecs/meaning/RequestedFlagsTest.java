package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class RequestedFlagsTest {
  @ParameterizedTest
  @CsvSource({
    "20.11, 24.11, 2,      0x8000",
    "19.05, 23.11, 1,      0x8000",
    "20.11, 24.11, 0xfffe, 0",
    "20.11, 23.02, 2,      0",
    "21.08, 24.11, 2,      0"
  })
  void aNewerControllerLearnsThatCpusWereAskedFor(
      String client, String controller, long cpusPerTask, long flags) {
    Struct job = JobCrossing.newJob().set("cpus_per_task", cpusPerTask);

    assertThat(JobCrossing.cross(client, controller, job).number("bitflags")).isEqualTo(flags);
  }

  @Test
  void anUpdateGetsNoFlag() {
    Struct update = JobCrossing.update().set("cpus_per_task", 2);

    assertThat(JobCrossing.cross("20.11", "24.11", update).number("bitflags")).isZero();
  }
}
