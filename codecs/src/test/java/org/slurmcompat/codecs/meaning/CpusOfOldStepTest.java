package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class CpusOfOldStepTest {
  @ParameterizedTest
  @CsvSource({
    "V19_05, srun -c2 a, true",
    "V20_02, srun a, true",
    "V20_02, srun -c2 --hint=nomultithread a, false",
    "V20_02, srun -B 1:2:1 a, false",
    "V20_02, , false",
    "V20_11, srun -c2 a, false"
  })
  void theLineMustBeKnownToLeaveNoThreadIdle(Release client, String line, boolean isOpen) {
    assertThat(CpusOfOldStep.isOpen(new Struct().set("submit_line", line), client))
        .isEqualTo(isOpen);
  }

  @ParameterizedTest
  @CsvSource({
    "V26_05, 0xfffe, 4, 0",
    "V26_05, 1, 4, 0x8",
    "V26_05, 0xfffe, 2, 0x8",
    "V23_02, 0xfffe, 4, 0x8"
  })
  void onlyTasksWithAShareAreConfinedAndOnlyWhereTheClustersOwnAre(
      Release controller, int threadsOfJob, int cpus, long flags) {
    Struct step =
        new Struct()
            .set("flags", StepFlags.WHOLE)
            .set("ntasks_per_tres", 0xfffe)
            .set("num_tasks", 2)
            .set("cpu_count", cpus);
    CpusOfOldStep.confine(step, controller, new Struct().set("threads_per_core", threadsOfJob));
    assertThat(step.number("flags")).isEqualTo(flags);
  }
}
