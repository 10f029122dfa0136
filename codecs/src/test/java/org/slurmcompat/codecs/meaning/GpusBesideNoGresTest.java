package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class GpusBesideNoGresTest {
  private static final Struct OWN_JOB =
      new Struct().set("cpus_per_task", 1).set("shared", 1).set("ntasks_per_core", 0xfffe);

  private static String perNode(Struct job, String asked, String perStep) {
    Struct step =
        new Struct()
            .set("flags", 0)
            .set("num_tasks", 1)
            .set("cpu_count", 1)
            .set("threads_per_core", 1)
            .set("tres_per_node", asked)
            .set("tres_per_step", perStep);
    ExactCpus.state(step, job, Release.V20_11, Release.V24_11);
    return step.text("tres_per_node");
  }

  @Test
  void theStepOfSrunsOwnJobKeepsItsGpus() {
    assertThat(perNode(OWN_JOB, "none", "gres/gpu:4")).isNull();
  }

  @Test
  void everyOtherListStays() {
    assertThat(perNode(null, "none", "gres/gpu:4")).isEqualTo("none");
    assertThat(perNode(OWN_JOB, "none", "cpu:2")).isEqualTo("none");
    assertThat(perNode(OWN_JOB, "gres/fpga:1", "gres/gpu:4")).isEqualTo("gres/fpga:1");
  }

  @Test
  void theWordAlsoLeavesAListThatHasTheGpusOfEachNode() {
    Struct step = new Struct().set("tres_per_node", "gres/gpu:2,none");
    GpusBesideNoGres.keep(step, Release.V26_05);
    assertThat(step.text("tres_per_node")).isEqualTo("gres/gpu:2");
  }

  @ParameterizedTest
  @CsvSource({
    "22.05, 24.11, gres/gpu:2,",
    "22.05, 24.11,           , none",
    "23.11, 24.11, gres/gpu:2, none",
  })
  void aStepWhoseCpusGoByItsGpusKeepsThem(
      String client, String controller, String cpusPerGpu, String perNode) {
    Struct step =
        new Struct()
            .set("tres_per_node", "none")
            .set("tres_per_step", "gres/gpu:2")
            .set("cpus_per_tres", cpusPerGpu);

    GpusBesideNoGres.keepForCpus(step, Release.parse(client), Release.parse(controller));

    assertThat(step.text("tres_per_node")).isEqualTo(perNode);
  }
}
