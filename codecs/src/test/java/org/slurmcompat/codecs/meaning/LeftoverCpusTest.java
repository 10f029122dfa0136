package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class LeftoverCpusTest {
  @ParameterizedTest
  @CsvSource({
    "srun a, 0x1, 22.05, true",
    "srun a, 0x9, 22.05, false",
    "srun -c2 a, 0x1, 22.05, false",
    "srun -c2 a, 0x1, 20.11, true",
    "srun --exact a, 0x1, 20.11, false",
    "srun a, 0x1, 23.11, false"
  })
  void aStepIsAskedForAgainOnlyWhereTheClustersSrunHasWholeNodes(
      String line, int flags, String cluster, boolean isAskedAgain) {
    Struct asked = new Struct().set("submit_line", line).set("tres_per_task", "cpu=2");
    Struct step = new Struct().set("flags", flags);
    assertThat(
            LeftoverCpus.isConfinedByClientAlone(
                asked, step, Release.V24_11, Release.parse(cluster)))
        .isEqualTo(isAskedAgain);
  }

  @ParameterizedTest
  @CsvSource({"0x1, 5, true", "0x1, 4, false", "0x5, 5, false"})
  void onlyAStepThatOvercommitsMayExceedItsJob(int flags, int cpus, boolean isTooLarge) {
    Struct step = new Struct().set("flags", flags).set("cpu_count", cpus);
    assertThat(LeftoverCpus.exceedsJob(step, new Struct().set("num_cpus", 4)))
        .isEqualTo(isTooLarge);
  }
}
