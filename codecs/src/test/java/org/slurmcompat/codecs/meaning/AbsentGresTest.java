package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class AbsentGresTest {
  @ParameterizedTest
  @CsvSource({
    "gres/gpu:1, 22.05, 24.11, true",
    "gres:fpga, 19.05, 23.02, true",
    "gres/gpu:1, 23.02, 26.05, false",
    "gres:gpu:1, 20.11, 22.05, false",
    "gres/gpu:0, 22.05, 24.11, false",
    "none, 22.05, 24.11, false",
    "'gres/gpu:1,none', 22.05, 24.11, false",
    ", 22.05, 24.11, false"
  })
  void onlyAGresThatTheClientsReleaseWouldCheckMatters(
      String perNode, String client, String cluster, boolean mayStall) {
    Struct step = new Struct().set("tres_per_node", perNode).set("tres_per_task", "cpu=2");

    assertThat(AbsentGres.mayStall(step, Release.parse(client), Release.parse(cluster)))
        .isEqualTo(mayStall);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "gres/gpu:1             |            | ''                  | true",
        "gres/gpu:1,gres/fpga:1 | gres/gpu:1 | gpu:a100:1(IDX:0)   | true",
        "gres/gpu:a100:1        | gres/gpu:1 | gpu:a100:1(IDX:0)   | false",
        "gres/gpu:1             |            | gpu:a100:2(IDX:0-1) | false",
        "gres/scratch:1         | gres/scratch:4G | ''             | false"
      })
  void aStepStallsIfItsJobNeitherNamesNorHoldsOneOfItsGres(
      String wanted, String ofJob, String held, boolean stalls) {
    Struct step = new Struct().set("tres_per_node", wanted);
    Struct job = new Struct().set("tres_per_job", ofJob).set("gres_detail", List.of(held));

    assertThat(AbsentGres.stalls(step, Release.V24_11, job)).isEqualTo(stalls);
  }
}
