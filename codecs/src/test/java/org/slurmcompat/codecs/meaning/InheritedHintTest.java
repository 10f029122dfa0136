package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class InheritedHintTest {
  @ParameterizedTest
  @CsvSource({
    "19.05, SLURM_HINT=memory_bound, 0x2, 0x4",
    "20.02, SLURM_HINT=compute_bound, 0x3, 0x5",
    "19.05, SLURM_HINT=compute_bound, 0x8, 0x8",
    "19.05, SLURM_HINT=nomultithread, 0x2, 0x2002",
    "20.11, SLURM_HINT=memory_bound, 0x2, 0x2"
  })
  void anOlderNodeBindsToCores(String node, String variable, long sent, long binding) {
    Struct launch =
        RecordCrossing.newLaunch()
            .set("environment", List.of(variable))
            .set("threads_per_core", 1)
            .set("cpu_bind_type", sent);
    assertThat(RecordCrossing.request("Launch", "26.05", node, launch).number("cpu_bind_type"))
        .isEqualTo(binding);
  }
}
