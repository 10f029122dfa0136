package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.matrix.Release.V23_11;
import static org.slurmcompat.matrix.Release.V24_05;
import static org.slurmcompat.matrix.Release.V24_11;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class StepTaskCountTest {
  private static final long NO_VAL = 0xfffffffeL;

  /** Three nodes, with 8, 8 and 2 CPUs. */
  private static final Struct ALLOCATION = Allocations.withCpus(8, 8, 2);

  private static Struct step(int cpusPerTask, int nodes) {
    return new Struct()
        .set("num_tasks", NO_VAL)
        .set("cpu_count", NO_VAL)
        .set("min_nodes", nodes)
        .set("max_nodes", nodes)
        .set("relative", 0xfffe)
        .set("tres_per_step", "cpu:4294967294,gres/gpu:1")
        .set("tres_per_task", "cpu=%d,cpu:%d".formatted(cpusPerTask, cpusPerTask));
  }

  private static Struct settled(Struct step) {
    StepTaskCount.settle(step, V24_11, ALLOCATION, 1);
    return step;
  }

  @Test
  void isOpenOnlyWhereNeitherEndCounts() {
    assertThat(StepTaskCount.isOpen(step(2, 1), V23_11)).isTrue();
    assertThat(StepTaskCount.isOpen(step(2, 1), V24_05)).isFalse();
    assertThat(StepTaskCount.isOpen(step(2, 1).set("num_tasks", 3), V23_11)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"1, 3, 18", "2, 3, 9", "3, 3, 4", "2, 1, 4", "2, 2, 8", "16, 2, 2"})
  void asManyTasksAsFit(int cpusPerTask, int nodes, long tasks) {
    assertThat(settled(step(cpusPerTask, nodes)).asMap())
        .containsEntry("num_tasks", tasks)
        .containsEntry("cpu_count", tasks * cpusPerTask)
        .containsEntry("tres_per_step", "cpu:" + tasks * cpusPerTask + ",gres/gpu:1");
  }

  @Test
  void onlyTheStepsNodesCount() {
    assertThat(settled(step(2, 1).set("node_list", "n3")).number("num_tasks")).isEqualTo(1);
    assertThat(settled(step(2, 2).set("exc_nodes", "n1")).number("num_tasks")).isEqualTo(5);
    assertThat(settled(step(2, 1).set("relative", 2)).number("num_tasks")).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"16, 18, 9", "16, 36, 18", "8, 18, 18"})
  void idleThreadsGetNoTasks(int cpusOfNode, int cpusOfJob, long tasks) {
    Struct step = step(1, 3).set("threads_per_core", 1);
    Struct node = new Struct().set("sockets", 2).set("cores", 4).set("cpus", cpusOfNode);
    Struct job = new Struct().set("num_cpus", cpusOfJob);
    StepTaskCount.settle(
        step, V24_11, ALLOCATION, StepTaskCount.usableShare(step, ALLOCATION, job, node));
    assertThat(step.number("num_tasks")).isEqualTo(tasks);
  }

  @Test
  void anOvercommittedStepKeepsItsCpus() {
    assertThat(settled(step(2, 1).set("cpu_count", 1)).asMap())
        .containsEntry("num_tasks", 4L)
        .containsEntry("cpu_count", 1L);
  }

  @ParameterizedTest
  @CsvSource({"8, 2, 2", "16, 3, 3", "2, 9, 3"})
  void aRangeNeverHasMoreNodesThanTasks(int cpusPerTask, long tasks, long mostNodes) {
    assertThat(settled(step(cpusPerTask, 3).set("min_nodes", 1)).asMap())
        .containsEntry("num_tasks", tasks)
        .containsEntry("max_nodes", mostNodes);
  }
}
