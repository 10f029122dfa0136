package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class CpusFromVariableTest {
  @ParameterizedTest
  @CsvSource({
    "V22_05, V24_11, srun -O a, 0x5, false",
    "V22_05, V24_11, srun -O -c2 a, 0x5, true",
    "V22_05, V24_11, srun a, 0x1, true",
    "V22_05, V23_02, srun -O a, 0x5, true",
    "V23_11, V26_05, srun -O a, 0x5, true"
  })
  void onlyACountThatWasNotTypedIsLeftOut(
      Release client, Release controller, String line, long flags, boolean isKept) {
    Struct asked = new Struct().set("submit_line", line).set("flags", flags);
    Struct step = new Struct();
    StepTres.addCpus(step, 2, controller);
    CpusFromVariable.drop(asked, step, client, controller);
    assertThat(StepTres.namesCpus(step, controller)).isEqualTo(isKept);
  }
}
