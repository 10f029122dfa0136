package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class StepFitTest {
  @ParameterizedTest
  @CsvSource({
    "1, 5, 10, 1, 0",
    "1, 6, 12, 0, 0",
    "0, 10, 10, 0, 1",
    "0, 11, 11, 0, 0",
    "0, 5, 10, 0, 0"
  })
  void aStepThatIsTooLargeIsLeftForTheControllerToReject(
      int wasExclusive, int tasks, int cpus, long exclusive, long overcommit) {
    Struct allocation = Allocations.withCpus(8, 2);
    Struct step =
        new Struct()
            .set("exclusive", wasExclusive)
            .set("overcommit", 0)
            .set("num_tasks", tasks)
            .set("cpu_count", cpus)
            .set("max_nodes", 2)
            .set("relative", 0xfffe);
    StepFit.settle(step, allocation);
    assertThat(step.asMap())
        .containsEntry("exclusive", exclusive)
        .containsEntry("overcommit", overcommit);
  }
}
