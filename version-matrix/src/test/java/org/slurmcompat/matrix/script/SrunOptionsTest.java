package org.slurmcompat.matrix.script;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SrunOptionsTest {
  private static final String CPUS = "--cpus-per-task";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "srun -c2 a",
        "/usr/bin/srun -c 2 a",
        "srun -lc2 a",
        "srun -luc 2 a",
        "srun --cpus-per-task=2 a",
        "srun --cpus-per-task 2 a",
        "srun --cpus-per-t=2 a",
        "srun -c4 -c2 a -c8",
        "srun -p a -c2 a",
        "srun -K --exclusive --pty -c2 a",
        "srun --comment  -c2 a",
        "srun -n1 : -c2 a",
        "srun -n1 b -c4 : -c2 a"
      })
  void everySpellingOfAnOptionIsRead(String line) {
    assertThat(SrunOptions.in(line, "a").value(CPUS)).contains("2");
  }

  @ParameterizedTest
  @CsvSource({
    "srun bash -c true, bash",
    "srun /bin/bash -lc bash, bash",
    "srun --pty bash -c true, bash",
    "srun -K python -c pass, python",
    "srun -o out python -c pass, python",
    "srun -- a --cpus-per-task=2, a",
    "srun -Jcalc a, calc",
    "srun -pscavenger a, a",
    "srun --comment -c2 a, a",
    "srun -J mine a -c2 mine, mine",
    "srun -J my job a -c2, my job",
    "srun a -c2, named by a variable",
    "srun a -c2 : b, b",
    "srun a -c2,",
    "srun, srun",
    ","
  })
  void aProgramsArgumentsAndOtherValuesAreNoOptions(String line, String name) {
    assertThat(SrunOptions.in(line, name).hasAny(CPUS)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "srun --comment two words -c2 ./a -c4, a",
    "srun --container-image ubuntu -c2 a -c4, a",
    "srun -J my long job -c2 a -c4, my long job",
    "srun --job-name=my job -c2 a -c4, my job",
    "srun --comment=two words -c2 -Jmine a -c4, mine",
    "srun --comment=two words -c2 -J mine a -c4, mine"
  })
  void theNameShowsThatOptionsFollowAValueWithSpacesOrOneOfAPlugin(String line, String name) {
    assertThat(SrunOptions.in(line, name).value(CPUS)).contains("2");
  }

  @Test
  void anOptionalValueCountsOnlyIfItIsAttached() {
    assertThat(SrunOptions.in("srun --exclusive user", "user").value("--exclusive")).contains("");
    assertThat(SrunOptions.in("srun --exclusive=user a", "a").value("--exclusive"))
        .contains("user");
  }
}
