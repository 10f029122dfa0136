package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class InheritedCpusTest {
  private static final String ALL_CORES = "0xFFF";

  private static Struct underFourCpus(String cpus, int... tasks) {
    return RecordCrossing.newLaunch()
        .set("threads_per_core", 0xfffe)
        .set("task_count", IntStream.of(tasks).sum())
        .set("environment", List.of("SLURM_CPUS_PER_TASK=4", "SLURM_JOB_CPUS_PER_NODE=" + cpus))
        .set(
            "node_tasks",
            IntStream.of(tasks).mapToObj(count -> new Struct().set("task_count", count)).toList());
  }

  private static long cpusPerTask(Struct asked, String stepCores, String client, String node) {
    Struct credential =
        new Struct()
            .set("job_id", 7)
            .set("job_nodes", "n[1-2]")
            .set("job_cores", new Struct().set("mask", ALL_CORES))
            .set("step_cores", new Struct().set("mask", stepCores));
    Struct launch = new Struct().set("cpus_per_task", 1).set("credential", credential);
    InheritedCpus.bind(asked, launch, Release.parse(client), Release.parse(node));
    return launch.number("cpus_per_task");
  }

  private static long cpusPerTask(Struct asked) {
    return cpusPerTask(asked, ALL_CORES, "22.05", "20.11");
  }

  @ParameterizedTest
  @CsvSource({"22.05, 20.11, 4", "23.02, 26.05, 4", "23.02, 22.05, 1", "23.11, 20.11, 1"})
  void tasksThatFillTheJobGetTheirShareWhereTheClusterInherits(
      String client, String node, long cpus) {
    assertThat(cpusPerTask(underFourCpus("12(x2),6", 3, 3, 1), ALL_CORES, client, node))
        .isEqualTo(cpus);
  }

  @ParameterizedTest
  @CsvSource({"6, 3, 12, 12, cpu:2", "4, 3, 12, 4,", "6, 2, 12, 6,", "6, 3, 6, 6,"})
  void aStepOfAllTheJobsTasksIsLaidOutWithTheirCpus(
      long tasks, long nodes, long ofJob, long cpus, String perTask) {
    Struct step = plainStep(tasks, nodes);
    Struct job =
        new Struct()
            .set("cpus_per_task", 2)
            .set("num_tasks", 6)
            .set("num_nodes", 3)
            .set("num_cpus", ofJob);
    InheritedCpus.settle(step, Release.V22_05, job);
    assertThat(step.asMap()).containsEntry("cpu_count", cpus);
    assertThat(step.text("tres_per_task")).isEqualTo(perTask);
  }

  @Test
  void onlyAPlainStepWithAChoiceOfNodesNeedsItsJob() {
    assertThat(isOpen(plainStep(6, 3))).isTrue();
    assertThat(isOpen(plainStep(6, 1))).isFalse();
    assertThat(isOpen(plainStep(3, 3))).isFalse();
    assertThat(isOpen(plainStep(6, 3).set("flags", 0x1))).isFalse();
    assertThat(isOpen(plainStep(6, 3).set("tres_per_task", "cpu:1"))).isFalse();
  }

  private static Struct plainStep(long tasks, long nodes) {
    return new Struct()
        .set("flags", 0x9)
        .set("num_tasks", tasks)
        .set("cpu_count", tasks)
        .set("min_nodes", nodes);
  }

  private static boolean isOpen(Struct step) {
    return InheritedCpus.isOpen(step, Release.V22_05, Release.V24_11);
  }

  @Test
  void moreOrFewerTasksShareTheirNode() {
    assertThat(cpusPerTask(underFourCpus("16,8", 3, 3))).isEqualTo(1);
    assertThat(cpusPerTask(underFourCpus("12", 1))).isEqualTo(1);
    assertThat(cpusPerTask(underFourCpus("12(x2)", 3))).isEqualTo(1);
    assertThat(cpusPerTask(underFourCpus("many", 3))).isEqualTo(1);
  }

  @Test
  void aStepWithIdleThreadsNeedsACoreForEachCpu() {
    assertThat(cpusPerTask(underFourCpus("12", 3).set("threads_per_core", 1))).isEqualTo(4);
    assertThat(cpusPerTask(underFourCpus("24", 6).set("threads_per_core", 1))).isEqualTo(1);
  }

  @Test
  void aStepThatChoseItsCpusKeepsThem() {
    assertThat(cpusPerTask(underFourCpus("12", 3).set("tres_per_task", "cpu:1"))).isEqualTo(1);
    assertThat(cpusPerTask(underFourCpus("12", 3), "0x3", "22.05", "20.11")).isEqualTo(1);
  }

  @Test
  void aStepThatOvercommitsIsDealtOutByItsJobsShare() {
    Struct step = new Struct().set("flags", 0xd);
    assertThat(InheritedCpus.isHidden(step, Release.V22_05, Release.V24_11)).isFalse();
    assertThat(InheritedCpus.isHidden(step, Release.V20_11, Release.V24_11)).isTrue();
    InheritedCpus.reveal(new Struct(), step, Release.V24_11, new Struct().set("cpus_per_task", 2));
    assertThat(step.text("tres_per_task")).isEqualTo("cpu=2,cpu:2");
    assertThat(InheritedCpus.isHidden(step, Release.V20_11, Release.V24_11)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"7, 1", "8, 4"})
  void aComponentGoesByItsOwnVariables(long job, long cpus) {
    Struct asked =
        underFourCpus("8", 2)
            .set(
                "environment",
                List.of(
                    "SLURM_JOB_ID_HET_GROUP_0=7",
                    "SLURM_JOB_ID_HET_GROUP_1=8",
                    "SLURM_CPUS_PER_TASK_HET_GROUP_1=4",
                    "SLURM_JOB_CPUS_PER_NODE_HET_GROUP_1=8"));
    Struct cores = new Struct().set("mask", ALL_CORES);
    Struct credential =
        new Struct().set("job_id", job).set("job_cores", cores).set("step_cores", cores);
    Struct launch = new Struct().set("cpus_per_task", 1).set("credential", credential);
    InheritedCpus.bind(asked, launch, Release.V22_05, Release.V24_11);
    assertThat(launch.number("cpus_per_task")).isEqualTo(cpus);
  }

  @ParameterizedTest
  @CsvSource({
    "n2, 1, 0xF00, 20.11, 4",
    "n1, 3, 0x0FF, 19.05, 4",
    "n2, 3, 0xF00, 20.11, 1",
    "n2, 1, 0x100, 20.11, 1",
    "n3, 1, 0xF00, 20.11, 1",
    "n2, 1, 0xF00, 24.11, 1"
  })
  void someOfTheTasksGetTheirShareOfWholeNodesOnAnOlderCluster(
      String nodes, int tasks, String stepCores, String node, long cpus) {
    Struct asked = underFourCpus("16,8", tasks).set("nodes", nodes);

    assertThat(cpusPerTask(asked, stepCores, "22.05", node)).isEqualTo(cpus);
  }

  @ParameterizedTest
  @CsvSource({"0x5, 3, 'cpu=1,cpu:1'", "0x5, 8,", "0xd, 3,"})
  void withoutAShareOnlyAnExactStepOfOneTaskOnEachNodeHoldsCpus(
      int flags, int tasks, String listed) {
    Struct step = new Struct().set("flags", flags).set("num_tasks", tasks).set("cpu_count", 3);
    InheritedCpus.reveal(new Struct(), step, Release.V24_11, new Struct().set("cpus_per_task", 1));
    assertThat(step.text("tres_per_task")).isEqualTo(listed);
  }

  @ParameterizedTest
  @CsvSource({"20.02, 1, 4", "20.02, 2, 8", "20.02, 3, 3", "20.11, 2, 2"})
  void upTo2002AStepAsksForItsTasksShareSoThatItGetsTheirMemory(
      String cluster, long tasks, long cpus) {
    Struct step =
        new Struct()
            .set("flags", 0x8)
            .set("min_nodes", 1)
            .set("max_nodes", 1)
            .set("relative", 0xfffe)
            .set("num_tasks", tasks)
            .set("cpu_count", tasks);
    if (InheritedCpus.isOpen(step, Release.V22_05, Release.parse(cluster))) {
      Struct job = new Struct().set("cpus_per_task", 4);
      InheritedCpus.settleIfFitting(step, Release.V22_05, job, Allocations.withCpus(8, 8));
    }
    assertThat(step.number("cpu_count")).isEqualTo(cpus);
  }

  @Test
  void aComponentOfASplitStepDoesNotTakeAnothersCount() {
    assertThat(cpusPerTask(underFourCpus("8", 2))).isEqualTo(4);
    assertThat(cpusPerTask(underFourCpus("8", 2).set("het_node_count", 2))).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "srun -O -c2 prog, 1, 'cpu=2,cpu:2'",
    "srun -O --cpus-per-task 1 prog, 4, 'cpu=1,cpu:1'",
    "srun -O prog -c2, 4, 'cpu=4,cpu:4'",
    "srun -O -c99999999999999999999 prog, 4, 'cpu=4,cpu:4'"
  })
  void aTypedShareOfAStepThatOvercommitsComesBeforeItsJobs(String line, int ofJob, String listed) {
    Struct asked = new Struct().set("submit_line", line).set("name", "prog");
    Struct step = new Struct().set("flags", 0x5).set("num_tasks", 2).set("cpu_count", 1);

    InheritedCpus.reveal(asked, step, Release.V24_11, new Struct().set("cpus_per_task", ofJob));

    assertThat(step.text("tres_per_task")).isEqualTo(listed);
  }
}
