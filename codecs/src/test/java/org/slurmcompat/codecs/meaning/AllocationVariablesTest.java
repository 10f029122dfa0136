package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.matrix.Release.V19_05;
import static org.slurmcompat.matrix.Release.V20_11;
import static org.slurmcompat.matrix.Release.V22_05;
import static org.slurmcompat.matrix.Release.V24_11;
import static org.slurmcompat.matrix.Release.V25_11;
import static org.slurmcompat.matrix.Release.V26_05;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class AllocationVariablesTest {
  private static Struct srun() {
    return JobCrossing.newJob().set("task_dist", 0x2000).set("argv", List.of("hostname"));
  }

  private static Struct allocation(long memory) {
    return Allocations.withCpus(4).set("pn_min_memory", memory);
  }

  private static List<?> added(Release client, Release controller, Struct job, Struct allocation) {
    new AllocationVariables(
            new Message("REQUEST_RESOURCE_ALLOCATION", job), client, controller, false)
        .addTo(new Message("RESPONSE_RESOURCE_ALLOCATION", allocation));
    return allocation.list("environment");
  }

  @Test
  void anOlderSrunExportsMemoryAndGpus() {
    assertThat(added(V20_11, V24_11, srun(), allocation(1024)))
        .isEqualTo(List.of("SLURM_MEM_PER_NODE=1024"));
    Struct gpus = srun().set("tres_per_job", "gpu:t4:2").set("cpus_per_tres", "gpu:3");
    assertThat(added(V20_11, V24_11, gpus, allocation(Long.MIN_VALUE | 200)))
        .isEqualTo(List.of("SLURM_CPUS_PER_GPU=3", "SLURM_GPUS=t4:2", "SLURM_MEM_PER_CPU=200"));
    assertThat(added(V20_11, V24_11, gpus.set("cpus_per_task", 2), allocation(0)))
        .isEqualTo(List.of("SLURM_GPUS=t4:2"));
  }

  @Test
  void nothingIsAddedThatOneEndSetsOrTheClusterLacks() {
    assertThat(added(V20_11, V24_11, srun().set("argv", List.of()), allocation(1024))).isEmpty();
    assertThat(added(V19_05, V22_05, srun(), allocation(1024))).isEmpty();
    assertThat(added(V24_11, V22_05, srun(), allocation(1024))).isEmpty();
  }

  @Test
  void aNewerSrunKeepsItsGresAndHidesItsMemoryFromAnOlderOne() {
    Struct allocation = allocation(1024);
    Struct job = srun().set("submit_line", "srun --mem=1G").set("tres_per_node", "gres/gpu:1");
    Variables exported = new Variables(added(V24_11, V22_05, job, allocation));
    assertThat(allocation.text("tres_per_node")).isEqualTo("gres/gpu:1");
    assertThat(exported.get("SLURM_MEM_PER_NODE")).isEmpty();
    exported.set("SLURM_MEM_PER_CPU", "50");
    AllocatedResources.removeWithheld(exported);
    assertThat(exported.entries()).containsExactly("SLURM_MEM_PER_CPU=50");
  }

  @Test
  void theNewestSallocGetsItsTasksPerNodeOnceTheJobRuns() {
    assertThat(added(V26_05, V25_11, srun(), allocation(0)))
        .isEqualTo(List.of("SLURM_TASKS_PER_NODE=4"));
    assertThat(added(V26_05, V25_11, srun(), allocation(0).set("cpus_per_node", null))).isEmpty();
  }

  @Test
  void eachComponentHasItsOwnNames() {
    assertThat(addedToSecond(srun())).isEqualTo(List.of("SLURM_MEM_PER_NODE_PACK_GROUP_1=200"));
  }

  @Test
  void aComponentWithGpusPerTaskNamesItsCpusToo() {
    Struct job = srun().set("cpus_per_task", 2).set("tres_per_task", "gpu:1");
    Variables exported = new Variables(addedToSecond(job));
    new TresVariables(V20_11, V24_11).respell(exported, true);
    assertThat(exported.get("SLURM_TRES_PER_TASK_PACK_GROUP_1")).contains("cpu=2", "gres/gpu=1");
    assertThat(exported.get("SLURM_TRES_BIND_PACK_GROUP_1")).isEqualTo("gres/gpu:per_task:1");
  }

  private static List<?> addedToSecond(Struct job) {
    Struct second = allocation(200);
    new AllocationVariables(
            new Message(
                "REQUEST_HET_JOB_ALLOCATION", new Struct().set("components", List.of(srun(), job))),
            V20_11,
            V24_11,
            false)
        .addTo(
            new Message(
                "RESPONSE_HET_JOB_ALLOCATION",
                new Struct().set("components", List.of(allocation(100), second))));
    return second.list("environment");
  }

  @Test
  void anOlderSallocGetsNoMoreTasksThanFitOnEachNode() {
    Struct salloc = srun().set("argv", List.of()).set("cpus_per_task", 3);
    assertThat(added(V20_11, V24_11, salloc, Allocations.withCpus(4, 4, 4)))
        .isEqualTo(List.of("SLURM_TASKS_PER_NODE=1(x3)"));
    assertThat(added(V20_11, V19_05, salloc, Allocations.withCpus(4, 4, 4))).isEmpty();
    assertThat(added(V20_11, V24_11, salloc.set("num_tasks", 3), Allocations.withCpus(4, 4, 4)))
        .isEmpty();
  }
}
