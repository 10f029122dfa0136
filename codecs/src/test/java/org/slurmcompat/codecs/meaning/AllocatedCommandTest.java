package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.JobCrossing.cross;
import static org.slurmcompat.codecs.meaning.JobCrossing.newJob;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class AllocatedCommandTest {
  private static Struct job() {
    return newJob().set("argv", List.of("python", "train.py"));
  }

  @Test
  void anOlderControllerGetsTheProgramAlone() {
    assertThat(cross("24.11", "22.05", job()).list("argv")).isEqualTo(List.of("python"));
    assertThat(cross("26.05", "23.02", job()).list("argv")).hasSize(2);
  }

  @Test
  void aScriptKeepsItsArguments() {
    assertThat(cross("24.11", "22.05", job().set("environment", List.of("A=1"))).list("argv"))
        .hasSize(2);
  }
}
