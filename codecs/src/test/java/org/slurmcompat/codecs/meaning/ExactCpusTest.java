package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class ExactCpusTest {
  private static final long WHOLE = 0x8;

  private static Struct step(int tasks, int cpus) {
    return new Struct()
        .set("task_dist", 1)
        .set("flags", WHOLE)
        .set("ntasks_per_tres", 0xfffe)
        .set("threads_per_core", 0xfffe)
        .set("num_tasks", tasks)
        .set("cpu_count", cpus);
  }

  private static Struct job(int cpusPerTask, int shared) {
    return new Struct()
        .set("cpus_per_task", cpusPerTask)
        .set("shared", shared)
        .set("ntasks_per_core", 0xfffe);
  }

  private static String stated(Struct step, Struct job, String controller) {
    ExactCpus.state(step, job, Release.V20_11, Release.parse(controller));
    return (step.number("flags") == WHOLE ? "whole " : "exact ") + step.text("tres_per_task");
  }

  @Test
  void insideAJobTheTotalTellsTheCpusPerTask() {
    assertThat(stated(step(2, 8), null, "23.11")).isEqualTo("exact cpu:4");
    assertThat(stated(step(2, 8), null, "24.11")).isEqualTo("exact cpu=4,cpu:4");
    assertThat(stated(step(2, 2), null, "24.11")).isEqualTo("whole null");
    assertThat(stated(step(2, 2).set("tres_per_task", "cpu:1"), null, "23.11"))
        .isEqualTo("exact cpu:1");
  }

  @Test
  void aClusterWhoseSrunDoesNotInheritTheCountLeavesTheStepWholeNodes() {
    assertThat(stated(step(2, 8), null, "23.02")).isEqualTo("whole null");
  }

  @ParameterizedTest
  @CsvSource({
    "21.08, srun --overlap -c2, 0x8",
    "21.08, srun --overlap --exact, 0",
    "20.11, srun --overlap -c2, 0"
  })
  void anOverlappingStepGetsWholeNodesWhereItWouldWaitForCores(
      String controller, String line, long flags) {
    Struct step =
        new Struct()
            .set("task_dist", 1)
            .set("flags", StepFlags.OVERLAP_FORCE)
            .set("submit_line", line)
            .set("threads_per_core", 0xfffe);
    assertThat(RecordCrossing.request("StepRequest", "24.11", controller, step).number("flags"))
        .isEqualTo(flags);
  }

  @ParameterizedTest
  @CsvSource({
    "22.05, srun -c2 --hint=nomultithread, 1, true",
    "21.08, srun -c2, 0xfffe, true",
    "21.08, srun -c2 --hint=nomultithread, 1, false",
    "20.11, srun -c2, 0xfffe, true",
    "20.11, srun -c2 --hint=nomultithread, 1, false",
    "20.11, srun -c2 --exact --hint=nomultithread, 1, true",
    "19.05, srun -c2, 0xfffe, false",
    "19.05, srun -c2 --core-spec=1, 0xfffe, true",
    "19.05, srun -c2 --exclusive, 0xfffe, true"
  })
  void anOlderControllerIsToldOnlyWhatItGetsRight(
      String controller, String line, long threads, boolean isExact) {
    Struct step =
        new Struct()
            .set("task_dist", 1)
            .set("flags", 1)
            .set("submit_line", line)
            .set("threads_per_core", threads);
    Struct sent = RecordCrossing.request("StepRequest", "24.11", controller, step);
    assertThat(sent.number(sent.has("flags") ? "flags" : "exclusive") == 1).isEqualTo(isExact);
  }

  @Test
  void aStepThatCannotTellItsThreadsKeepsWholeNodes() {
    Struct step = step(1, 2).set("min_nodes", 1).set("pn_min_memory", 0);
    ExactCpus.state(step, null, Release.V20_02, Release.V26_05);
    assertThat(step.number("flags")).isEqualTo(WHOLE);
  }

  @Test
  void anArbitraryLayoutHasOnlyItsTasksCpus() {
    Struct step = step(2, 4).set("task_dist", 3);
    ExactCpus.state(step, null, Release.V20_02, Release.V23_11);
    assertThat(step.asMap()).containsEntry("flags", 0L).containsEntry("tres_per_task", "cpu:2");
  }

  @Test
  void tasksThatWereCountedOnAllThreadsMayUseThem() {
    Struct step = step(2, 4).set("threads_per_core", 1);
    assertThat(stated(step, null, "24.11")).isEqualTo("whole null");
    assertThat(step.number("threads_per_core")).isEqualTo(0xfffe);
  }

  @Test
  void tasksPerGpuGetOneCpuEach() {
    Struct step = step(1, 2).set("ntasks_per_tres", 1);
    stated(step, job(0xfffe, 0xfffe), "24.11");
    assertThat(step.number("cpu_count")).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"3,", "0xfffe, gres/gpu:2"})
  void itsOwnJobsCpusPerTaskOverrideThosePerGpu(int cpusPerTask, String perGpu) {
    Struct step = step(2, 6).set("cpus_per_tres", "gres/gpu:2");
    stated(step, job(cpusPerTask, 0xfffe), "24.11");
    assertThat(step.text("cpus_per_tres")).isEqualTo(perGpu);
  }

  @Test
  void anSrunThatMadeTheJobSaidItThere() {
    assertThat(stated(step(1, 16), job(0xfffe, 0xfffe), "23.02")).isEqualTo("whole null");
    assertThat(stated(step(2, 2), job(1, 0xfffe), "23.02")).isEqualTo("exact cpu:1");
    assertThat(stated(step(2, 2), job(0xfffe, 0), "23.02")).isEqualTo("exact null");
  }

  @Test
  void nodesThatAreExclusiveToAUserConfineNoStep() {
    Struct step =
        step(1, 2)
            .set("flags", 0x1)
            .set("threads_per_core", 1)
            .set("submit_line", "srun -c2 --exclusive=user a.out");
    assertThat(RecordCrossing.request("StepRequest", "24.11", "20.11", step).number("flags"))
        .isEqualTo(0x1 | WHOLE);
  }

  @ParameterizedTest
  @CsvSource({"V23_02, cpu:2", "V25_11,"})
  void cpusThatFollowFromGpusAreListedOnlyWhereTheClustersSrunListsThem(
      Release controller, String perTask) {
    Struct step = step(2, 4).set("cpus_per_tres", "gres:gpu:2");
    ExactCpus.state(step, job(2, 0xfffe), Release.V21_08, controller);
    assertThat(step.text("tres_per_task")).isEqualTo(perTask);
  }
}
