package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class GpusOfEachTaskTest {
  private static Struct launch(String... environment) {
    return RecordCrossing.newLaunch().set("environment", List.of(environment));
  }

  private static Struct stated(String client, String node, String asked, Struct launch) {
    Struct step = new Struct().set("tres_per_task", asked);
    Release from = Release.parse(client);
    Release to = Release.parse(node);
    GpusOfEachTask.state(launch, GpusOfEachTask.toRemember(step, from, to), from, to);
    return launch;
  }

  @ParameterizedTest
  @CsvSource({
    "20.11, 24.11,, gres/gpu:per_task:2",
    "19.05, 22.05,, gpu:per_task:2",
    "20.11, 24.11, gres/gpu:closest, gres/gpu:closest",
    "19.05, 20.11,,",
    "22.05, 24.11,,"
  })
  void anOlderSrunsTasksAreBoundUnlessItSaysHow(
      String client, String node, String typed, String binding) {
    assertThat(
            stated(client, node, "gres:gpu:2", launch().set("tres_bind", typed)).text("tres_bind"))
        .isEqualTo(binding);
  }

  @ParameterizedTest
  @CsvSource({"22.05,", "24.11, gres/gpu:per_task:1"})
  void gpusWithATypeAreBoundOnlyWhereTheClustersSrunBindsThem(String node, String binding) {
    Struct step = new Struct().set("task_dist", 1).set("tres_per_task", "gpu:a100:1");
    assertThat(RecordCrossing.request("StepRequest", "20.02", node, step).text("tres_bind"))
        .isEqualTo(binding);
    assertThat(stated("20.02", node, "gres:gpu:a100:1", launch()).text("tres_bind"))
        .isEqualTo(binding);
  }

  @Test
  void onlyGpusThatAreAskedPerTaskAreBound() {
    assertThat(stated("20.11", "24.11", null, launch()).text("tres_bind")).isNull();
    assertThat(stated("20.11", "24.11", "cpu=2,gres/fpga=1", launch()).text("tres_bind")).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cpu=1 | cpu=1,gres/gpu=2",
        "gres/gpu=2 | gres/gpu=2",
        "cpu=1,gres/gpu=4 | cpu=1,gres/gpu=2"
      })
  void theyAreListedOnceBesideTheCpus(String before, String after) {
    Struct launch = stated("22.05", "24.11", "gres/gpu=2", launch("SLURM_TRES_PER_TASK=" + before));
    assertThat(new Variables(launch.get("environment")).get("SLURM_TRES_PER_TASK"))
        .isEqualTo(after);
  }

  @Test
  void theControllerIsToldOfTheBindingToo() {
    Struct step = new Struct().set("task_dist", 1).set("tres_per_task", "gpu:2");
    assertThat(RecordCrossing.request("StepRequest", "20.11", "24.11", step).text("tres_bind"))
        .isEqualTo("gres/gpu:per_task:2");
  }

  @ParameterizedTest
  @CsvSource({"19.05, 8, gres/gpu:per_task:2", "19.05, 7,", "20.02, 8,"})
  void theOldestSrunsTasksAreBoundByTheirComponentsCount(String client, long job, String binding) {
    List<String> environment =
        List.of(
            "SLURM_JOB_ID_PACK_GROUP_0=7",
            "SLURM_JOB_ID_PACK_GROUP_1=8",
            "SLURM_GPUS_PER_TASK_PACK_GROUP_1=2");
    Struct launch = new Struct().set("credential", new Struct().set("job_id", job));
    GpusOfEachTask.inheritFromComponent(
        new Struct().set("environment", environment),
        launch,
        Release.parse(client),
        Release.V26_05);
    assertThat(launch.text("tres_bind")).isEqualTo(binding);
  }
}
