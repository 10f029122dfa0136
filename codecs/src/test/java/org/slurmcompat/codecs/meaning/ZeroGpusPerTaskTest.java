package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.JobCrossing.newJob;
import static org.slurmcompat.codecs.meaning.JobCrossing.update;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class ZeroGpusPerTaskTest {
  private static String perTask(String client, String controller, Struct job, String asked) {
    return JobCrossing.cross(client, controller, job.set("tres_per_task", asked))
        .text("tres_per_task");
  }

  @Test
  void aNewJobOnANewerClusterAsksForNothing() {
    assertThat(perTask("20.11", "24.11", newJob(), "gpu:0")).isNull();
    assertThat(perTask("22.05", "24.11", newJob(), "gres:gpu:t4:0,gres:gpu:a100:1"))
        .isEqualTo("gres/gpu:a100=1");
  }

  @Test
  void anUpdateAndAnOlderClusterKeepTheZero() {
    assertThat(perTask("22.05", "24.11", update(), "gres:gpu:0")).isEqualTo("gres/gpu=0");
    assertThat(perTask("19.05", "23.02", newJob(), "gpu:0")).isEqualTo("gres:gpu:0");
  }

  @Test
  void aStepIsNotBound() {
    Struct asked =
        new Struct()
            .set("task_dist", 1)
            .set("tres_bind", "gpu:per_task:0")
            .set("tres_per_task", "gres:gpu:0");

    Struct step = RecordCrossing.request("StepRequest", "22.05", "24.11", asked);

    assertThat(step.text("tres_bind")).isNull();
    assertThat(step.text("tres_per_task")).isNull();
  }

  @Test
  void tasksGetNoVariableForIt() {
    Variables variables = new Variables(List.of("SLURM_GPUS_PER_TASK=0"));
    TresVariables resources = new TresVariables(Release.V22_05, Release.V24_11);

    resources.addTypedBinding(variables, "gpu:per_task:0");
    resources.respell(variables, false);

    assertThat(variables.names()).isEmpty();
  }
}
