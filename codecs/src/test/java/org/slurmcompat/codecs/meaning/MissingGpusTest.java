package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class MissingGpusTest {
  private static Struct step(String total, long mostNodes) {
    return new Struct().set("tres_per_step", total).set("max_nodes", mostNodes);
  }

  @ParameterizedTest
  @CsvSource({
    "gpu:2, 1, 22.05, 20.11, true",
    "gres:gpu:2, 1, 24.11, 21.08, true",
    "gpu:2, 1, 21.08, 20.11, false",
    "gres:gpu:2, 1, 24.11, 22.05, false",
    "gpu:2, 0, 24.11, 20.11, false",
    "fpga:2, 1, 24.11, 20.11, false",
    ", 1, 24.11, 20.11, false"
  })
  void onlyATotalOfGpusThatTheClientsReleaseWouldCheckMatters(
      String total, long mostNodes, String client, String cluster, boolean mayStall) {
    assertThat(
            MissingGpus.mayStall(
                step(total, mostNodes), Release.parse(client), Release.parse(cluster)))
        .isEqualTo(mayStall);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "gpu:2      | 1 | gpu:1(IDX:0)        | gpu:1(IDX:0)                       | true",
        "gpu:a100:2 | 1 | gpu:a100(IDX:0)     | gpu:a100(IDX:1)                    | true",
        "gpu:2      | 2 | gpu:1(IDX:0)        | gpu:1(IDX:0)                       | false",
        "gpu:3      | 1 | gpu:1(IDX:0)        | gpu:3(IDX:0-1,3)                   | false",
        "gpu:2      | 1 | gpu:1(IDX:0)        | gpu:a100:1(IDX:0),gpu:t4:1(IDX:2)  | false",
        "gpu:2      | 1 | gpu:1(IDX:0)        | fpga:2(IDX:0-1),gpu:1(IDX:3)       | true",
        "gpu:2      | 1 | gpu(CNT:2)          | gpu(CNT:2)                         | false"
      })
  void aStepStallsIfTheNodesWithTheMostGpusHaveTooFew(
      String total, long mostNodes, String first, String second, boolean stalls) {
    Struct job = new Struct().set("gres_detail", List.of(first, second));

    assertThat(MissingGpus.stalls(step(total, mostNodes), Release.V20_11, job)).isEqualTo(stalls);
  }
}
