package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class OverriddenCpusPerGpuTest {
  private static String sent(String controller, String perTask) {
    Struct step =
        new Struct()
            .set("task_dist", 1)
            .set("cpus_per_tres", "gres:gpu:4")
            .set("tres_per_task", perTask);
    return RecordCrossing.request("StepRequest", "22.05", controller, step).text("cpus_per_tres");
  }

  private static String stated(Release controller, int cpus) {
    Struct step =
        new Struct().set("num_tasks", 3).set("cpu_count", cpus).set("cpus_per_tres", "gres/gpu:4");
    OverriddenCpusPerGpu.dropIfCounted(step, controller);
    return step.text("cpus_per_tres");
  }

  private static List<?> batchVariables(String controller, String other) {
    List<String> given = List.of("SLURM_SUBMIT_DIR=/", "SLURM_CPUS_PER_GPU=2", other);
    return JobCrossing.cross("20.11", controller, JobCrossing.newJob().set("environment", given))
        .list("environment");
  }

  @Test
  void cpusPerTaskWinOnANewerController() {
    assertThat(sent("24.11", "cpu:2")).isNull();
    assertThat(sent("24.11", "gres:gpu:1")).isEqualTo("gres/gpu:4");
    assertThat(sent("23.02", "cpu:2")).isEqualTo("gres:gpu:4");
  }

  @Test
  void theOldestClientsShowThemInTheTotal() {
    assertThat(stated(Release.V24_11, 6)).isNull();
    assertThat(stated(Release.V24_11, 3)).isNotNull();
    assertThat(stated(Release.V23_02, 6)).isNotNull();
  }

  @Test
  void tasksBeyondTheJobsCpusAreNotHiddenBehindItsGpus() {
    Struct step =
        new Struct().set("min_nodes", 1).set("cpu_count", 3).set("cpus_per_tres", "gres/gpu:1");
    assertThat(OverriddenCpusPerGpu.mayHideTasks(step, Release.V22_05, Release.V24_11)).isTrue();
    assertThat(OverriddenCpusPerGpu.mayHideTasks(step, Release.V23_11, Release.V26_05)).isFalse();
    OverriddenCpusPerGpu.dropIfExceeding(step, Allocations.withCpus(3));
    assertThat(step.text("cpus_per_tres")).isNotNull();
    OverriddenCpusPerGpu.dropIfExceeding(step, Allocations.withCpus(2));
    assertThat(step.text("cpus_per_tres")).isNull();
  }

  @Test
  void aNewerSrunDoesNotInheritBoth() {
    String perGpu = "SLURM_CPUS_PER_GPU=2";
    assertThat(batchVariables("24.11", "SLURM_CPUS_PER_TASK=3").contains(perGpu)).isFalse();
    assertThat(batchVariables("24.11", "OTHER=3").contains(perGpu)).isTrue();
    assertThat(batchVariables("22.05", "SLURM_CPUS_PER_TASK=3").contains(perGpu)).isTrue();
  }
}
