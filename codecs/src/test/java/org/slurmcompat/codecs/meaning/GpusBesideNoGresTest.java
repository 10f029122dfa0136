package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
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
}
