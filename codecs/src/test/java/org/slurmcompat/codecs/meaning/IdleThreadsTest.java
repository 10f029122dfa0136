package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class IdleThreadsTest {
  private static final long TO_THREADS = 0x2;
  private static final long ONE_THREAD_PER_CORE = 0x2000;

  private static long binding(String node, long threadsPerCore) {
    Struct launch =
        RecordCrossing.newLaunch()
            .set("cpu_bind_type", TO_THREADS)
            .set("threads_per_core", threadsPerCore);
    return RecordCrossing.request("Launch", "23.11", node, launch).number("cpu_bind_type");
  }

  @Test
  void anOlderNodeIsToldInTheBinding() {
    assertThat(binding("20.02", 1)).isEqualTo(TO_THREADS | ONE_THREAD_PER_CORE);
  }

  @Test
  void anyOtherBindingStays() {
    assertThat(binding("20.02", 2)).isEqualTo(TO_THREADS);
    assertThat(binding("20.02", JobCrossing.NO_VAL16)).isEqualTo(TO_THREADS);
    assertThat(binding("20.11", 1)).isEqualTo(TO_THREADS);
  }

  @ParameterizedTest
  @CsvSource({"26.05, SLURM_MEM_PER_NODE=, 0x2004", "26.05, HOME=/, 0x4", "22.05, HOME=/, 0x2004"})
  void aBindingToCoresHasTheFlagInSrunsOwnJob(String client, String variable, long binding) {
    Struct launch =
        RecordCrossing.newLaunch()
            .set("environment", List.of(variable))
            .set("cpu_bind_type", 0x4)
            .set("threads_per_core", 1);
    assertThat(RecordCrossing.request("Launch", client, "19.05", launch).number("cpu_bind_type"))
        .isEqualTo(binding);
  }
}
