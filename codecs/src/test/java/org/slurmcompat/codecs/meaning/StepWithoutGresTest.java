package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class StepWithoutGresTest {
  private static Struct settled(String client, String controller, String typed, Struct step) {
    StepWithoutGres.settle(
        new Struct().set("submit_line", typed),
        step,
        Release.parse(client),
        Release.parse(controller));
    return step;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "20.11 | 24.11 |                                    | gres/gpu:2,none | none",
        "22.05 | 23.11 | srun --gres=none                   | gres/gpu:2,none | none",
        "22.05 | 24.11 | srun --gres=none --gpus-per-node=2 | gres/gpu:2,none | gres/gpu:2",
        "22.05 | 24.11 | srun                               | gres/gpu:2      | gres/gpu:2"
      })
  void theWordStandsAloneForANewerController(
      String client, String controller, String typed, String sent, String expected) {
    Struct step = new Struct().set("tres_per_node", sent);

    assertThat(settled(client, controller, typed, step).text("tres_per_node")).isEqualTo(expected);
  }

  @Test
  void aStepWhoseCpusGoByItsGpusKeepsThem() {
    Struct step =
        new Struct()
            .set("tres_per_node", "none")
            .set("tres_per_step", "gres/gpu:2")
            .set("cpus_per_tres", "gres/gpu:2");

    assertThat(settled("22.05", "24.11", null, step).text("tres_per_node")).isNull();
  }

  @ParameterizedTest
  @CsvSource({"24.11, none,", "22.05, none,", "21.08, none, gpu:4", "24.11, gpu:2, gpu:4"})
  void anOlderControllerIsNotAskedForTheInheritedGpus(String client, String perNode, String left) {
    Struct step = new Struct().set("tres_per_node", perNode).set("tres_per_step", "gpu:4");

    assertThat(settled(client, "20.02", null, step).text("tres_per_step")).isEqualTo(left);
  }
}
