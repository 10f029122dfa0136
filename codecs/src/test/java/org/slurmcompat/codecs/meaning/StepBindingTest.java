package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class StepBindingTest {
  private static String asked(String controller, String typed, String binding, int gpusPerTask) {
    Struct step =
        new Struct()
            .set("task_dist", 1)
            .set("submit_line", typed)
            .set("tres_bind", binding)
            .set("tres_per_task", "gres/gpu=" + gpusPerTask);
    return RecordCrossing.request("StepRequest", "24.11", controller, step).text("tres_bind");
  }

  @ParameterizedTest
  @CsvSource({"22.05, 1, gpu:per_task:1", "22.05, 4, gpu:per_task:2", "20.11, 1,", "20.11, 4,"})
  void theBindingOfTheJobGivesWayToTheGpusOfTheStep(String controller, int gpus, String binding) {
    assertThat(asked(controller, "srun a.out", "gres/gpu:per_task:2", gpus)).isEqualTo(binding);
  }

  @Test
  void aTypedBindingThatTheClusterLacksIsRefused() {
    assertThatThrownBy(
            () -> asked("20.11", "srun --gpu-bind=per_task:2 a.out", "gres/gpu:per_task:2", 4))
        .hasMessageContaining("--gpu-bind=per_task:2 needs Slurm 21.08");
  }

  @Test
  void theLaunchGoesWithoutItToo() {
    Struct launch =
        RecordCrossing.newLaunch()
            .set("tres_bind", "gres/gpu:per_task:1")
            .set("tres_per_task", "gres/gpu=2");

    assertThat(RecordCrossing.request("Launch", "24.11", "20.11", launch).text("tres_bind"))
        .isNull();
  }

  @ParameterizedTest
  @CsvSource({"21.08, gpu:per_task:a100:1", "25.11, gres/gpu:per_task:1"})
  void aTypeStaysInTheBindingOnlyWhereTheClustersSrunPutsItThere(String controller, String sent) {
    Struct step = new Struct().set("task_dist", 1).set("tres_bind", "gpu:per_task:a100:1");

    assertThat(RecordCrossing.request("StepRequest", "23.02", controller, step).text("tres_bind"))
        .isEqualTo(sent);
  }
}
