package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.JobCrossing.NO_VAL16;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class InheritedThreadsTest {
  private static Struct launched(String client, long ofJob, long binding) {
    Struct step = new Struct().set("threads_per_core", NO_VAL16);
    InheritedThreads.inherit(step, new Struct().set("threads_per_core", ofJob));
    Struct launch =
        new Struct()
            .set("environment", List.of())
            .set("threads_per_core", NO_VAL16)
            .set("cpu_bind_type", binding);
    InheritedThreads.state(
        launch, InheritedThreads.toRemember(step, Release.parse(client), Release.V26_05));
    return launch;
  }

  @ParameterizedTest
  @CsvSource({"0, 0x2", "0x1, 0x3", "0x2000, 0x2002", "0x4, 0x4", "0x20, 0x20"})
  void theLaunchHasTheLimitAndBindsToThreadsUnlessToldOtherwise(long sent, long binding) {
    assertThat(launched("19.05", 1, sent).asMap())
        .containsEntry("threads_per_core", 1L)
        .containsEntry("cpu_bind_type", binding)
        .containsEntry("environment", List.of("SLURM_THREADS_PER_CORE=1"));
  }

  @ParameterizedTest
  @CsvSource({"20.02, 0xfffe", "20.11, 1"})
  void aJobWithoutALimitOrANewerSrunNeedsNothing(String client, long ofJob) {
    assertThat(launched(client, ofJob, 0).asMap())
        .containsEntry("threads_per_core", NO_VAL16)
        .containsEntry("cpu_bind_type", 0L);
  }
}
