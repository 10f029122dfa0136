package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class TasksPerCoreTest {
  private static Struct exactStep(String line) {
    return new Struct()
        .set("task_dist", 1)
        .set("flags", 0x1)
        .set("submit_line", line)
        .set("threads_per_core", 0xfffe);
  }

  @ParameterizedTest
  @CsvSource({"26.05, 1, 1", "23.02, 2, 2", "26.05, 0xfffe, 0xffff", "22.05, 1, 0xffff"})
  void aNewerControllerFindsTheJobsLimitInTheStep(String controller, long ofJob, long ofStep) {
    Struct step = new Struct().set("ntasks_per_core", 0xffff);
    TasksPerCore.repeat(
        step, new Struct().set("ntasks_per_core", ofJob), Release.parse(controller));
    assertThat(step.number("ntasks_per_core")).isEqualTo(ofStep);
  }

  @ParameterizedTest
  @CsvSource({"srun -c1, 1, 0x9", "srun -c1, 0xffff, 0x1", "srun -c1 --exact, 1, 0x1"})
  void anOlderOneGivesTheStepWholeNodes(String line, long limit, long flags) {
    Struct step = exactStep(line).set("ntasks_per_core", limit);
    assertThat(RecordCrossing.request("StepRequest", "24.11", "20.11", step).number("flags"))
        .isEqualTo(flags);
  }

  @ParameterizedTest
  @CsvSource({"srun -c3 --ntasks-per-core=1 a.out, 0x9", "srun -c3 a.out, 0x1"})
  void soDoes2108WhereOnlyTheTypedLineHasTheLimit(String line, long flags) {
    Struct step = exactStep(line);
    assertThat(RecordCrossing.request("StepRequest", "22.05", "21.08", step).number("flags"))
        .isEqualTo(flags);
  }

  @ParameterizedTest
  @CsvSource({
    "srun -c3 --ntasks-per-core=1 a.out, cpu:3, 1",
    "srun -c3 --ntasks-per-core 2 a.out, cpu:3, 2",
    "srun -c3 a.out, cpu:3, 0xffff",
    "srun --ntasks-per-core=1 a.out, , 0xffff"
  })
  void aConfinedStepOf2205HasTheLimitThatWasTyped(String typed, String perTask, long limit) {
    Struct step =
        new Struct().set("task_dist", 1).set("submit_line", typed).set("tres_per_task", perTask);
    assertThat(
            RecordCrossing.request("StepRequest", "22.05", "24.11", step).number("ntasks_per_core"))
        .isEqualTo(limit);
  }

  @ParameterizedTest
  @CsvSource({"6, 1", "7, 0xffff"})
  void anExactStepInheritsItIfTheJobHasCoresForItsTasks(int tasks, long limit) {
    Struct step =
        new Struct()
            .set("flags", 1)
            .set("min_nodes", 1)
            .set("num_tasks", tasks)
            .set("cpu_count", 3L * tasks)
            .set("ntasks_per_core", 0xffff);
    assertThat(TasksPerCore.mayBeInherited(step, Release.V20_02, Release.V26_05)).isTrue();
    assertThat(TasksPerCore.mayBeInherited(step, Release.V23_02, Release.V26_05)).isFalse();
    TasksPerCore.inherit(step, new Struct().set("num_tasks", 6).set("ntasks_per_core", 1));
    assertThat(step.number("ntasks_per_core")).isEqualTo(limit);
  }

  @ParameterizedTest
  @CsvSource({
    "20.11, 24.11, 2, 4, true",
    "22.05, 23.02, 2, 3, true",
    "22.05, 24.11, 2, 2, false",
    "22.05, 24.11, 1, 4, false",
    "20.11, 22.05, 2, 4, false"
  })
  void aStepOnWholeNodesNeedsItOnlyToDealOutItsTasks(
      String client, String controller, long nodes, long tasks, boolean isNeeded) {
    Struct step =
        new Struct()
            .set("flags", StepFlags.WHOLE)
            .set("min_nodes", nodes)
            .set("num_tasks", tasks)
            .set("ntasks_per_core", 0xffff);
    assertThat(TasksPerCore.mayBeInherited(step, Release.parse(client), Release.parse(controller)))
        .isEqualTo(isNeeded);
  }

  @ParameterizedTest
  @CsvSource({
    "srun --ntasks-per-core=1 a.out, 0x1, 20.11, 24.11, 1",
    "srun --ntasks-per-core 2 a.out, 0x1, 21.08, 23.02, 2",
    "srun --ntasks-per-core=1 a.out, 0x9, 20.11, 24.11, 0",
    "srun --ntasks-per-core=1 a.out, 0x1, 20.11, 22.05, 0",
    "srun a.out, 0x1, 20.11, 24.11, 0",
    ", 0x1, 20.11, 24.11, 0"
  })
  void anOlderSrunsLineShowsTheLimitOfAConfinedStep(
      String line, long flags, String client, String controller, long limit) {
    Struct step = exactStep(line).set("flags", flags);

    assertThat(
            TasksPerCore.typed(step, step, Release.parse(client), Release.parse(controller))
                .orElse(0))
        .isEqualTo(limit);
  }

  @ParameterizedTest
  @CsvSource({"4, 1, 1", "5, 1, 0xffff", "5, 2, 2"})
  void itHoldsOnlyIfTheTasksThatSrunCountedHaveTheirCores(long tasks, long typed, long limit) {
    Struct step =
        new Struct()
            .set("num_tasks", tasks)
            .set("cpu_count", 3 * tasks)
            .set("max_nodes", 1)
            .set("relative", 0xfffe)
            .set("ntasks_per_core", 0xffff);
    Struct node = new Struct().set("cpus", 16).set("sockets", 2).set("cores", 4);

    TasksPerCore.limitIfFitting(step, typed, Allocations.withCpus(16), node);

    assertThat(step.number("ntasks_per_core")).isEqualTo(limit);
  }

  @ParameterizedTest
  @CsvSource({"24.11, 1", "23.02, 0xffff"})
  void aStepOf2205ThatItsGpusCpusConfineHasTheTypedLimit(String controller, long limit) {
    Struct step =
        exactStep("srun -n3 --ntasks-per-core=1 --cpus-per-gpu=2 a.out")
            .set("cpus_per_tres", "gres:gpu:2");

    assertThat(
            RecordCrossing.request("StepRequest", "22.05", controller, step)
                .number("ntasks_per_core"))
        .isEqualTo(limit);
  }

  @Test
  void aStepOf2205InheritsItWhereItsGpusCpusConfineIt() {
    Struct step =
        exactStep("srun a.out")
            .set("min_nodes", 1)
            .set("num_tasks", 3)
            .set("ntasks_per_core", 0xffff);
    assertThat(TasksPerCore.mayBeInherited(step, Release.V22_05, Release.V24_11)).isFalse();

    step.set("cpus_per_tres", "gres/gpu:2");

    assertThat(TasksPerCore.mayBeInherited(step, Release.V22_05, Release.V24_11)).isTrue();
  }
}
