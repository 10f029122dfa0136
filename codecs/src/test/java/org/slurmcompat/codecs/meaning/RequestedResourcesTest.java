package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.codecs.meaning.JobCrossing.cross;
import static org.slurmcompat.codecs.meaning.JobCrossing.newJob;
import static org.slurmcompat.codecs.meaning.JobCrossing.update;

import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class RequestedResourcesTest {
  @Test
  void aNewerControllerGetsTheCpusAndTheImpliedBinding() {
    Struct job =
        cross("20.11", "24.11", newJob().set("cpus_per_task", 4).set("tres_per_task", "gpu:t4:2"));

    assertThat(job.text("tres_per_task")).isEqualTo("cpu=4,gres/gpu:t4=2");
    assertThat(job.text("tres_bind")).isEqualTo("gres/gpu:per_task:2");
  }

  @Test
  void anOlderControllerGetsNeither() {
    Struct sent =
        newJob()
            .set("cpus_per_task", 4)
            .set("tres_per_task", "cpu=4,gres/gpu:t4=2")
            .set("tres_bind", "gres/gpu:per_task:2");

    Struct job = cross("24.11", "20.11", sent);

    assertThat(job.text("tres_per_task")).isEqualTo("gpu:t4:2");
    assertThat(job.text("tres_bind")).isNull();
    assertThat(job.number("cpus_per_task")).isEqualTo(4);
  }

  @Test
  void only2011ListsTheBindingOfTasksPerGpu() {
    Struct job = cross("24.11", "20.11", newJob().set("ntasks_per_tres", 3));

    assertThat(job.text("tres_bind")).isEqualTo("gpu:single:3");
    assertThat(cross("20.11", "24.11", job).text("tres_bind")).isNull();
  }

  @Test
  void anUpdateGainsNothingAndMayClearAList() {
    Struct job = cross("20.11", "24.11", update().set("cpus_per_task", 4).set("tres_per_node", ""));

    assertThat(job.text("tres_per_task")).isNull();
    assertThat(job.text("tres_per_node")).isEmpty();
  }

  @Test
  void refusesCpusThatOnlyTheListHolds() {
    assertThatThrownBy(() -> cross("24.11", "22.05", update().set("tres_per_task", "cpu=4")))
        .hasMessageContainingAll("TresPerTask=cpu", "23.11");
  }

  @Test
  void cpusThatFollowFromCpusPerGpuAreNotListedPerTask() {
    Struct job =
        JobCrossing.newJob()
            .set("tres_per_task", "gres:gpu:1")
            .set("cpus_per_tres", "gres:gpu:4")
            .set("cpus_per_task", 4);
    assertThat(JobCrossing.cross("22.05", "24.11", job).text("tres_per_task"))
        .isEqualTo("gres/gpu=1");
    assertThat(
            JobCrossing.cross("22.05", "24.11", job.set("bitflags", 0x8000)).text("tres_per_task"))
        .isEqualTo("cpu=4,gres/gpu=1");
  }
}
