package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class TasksBeyondCoresTest {
  private static Struct onTwoNodes(String line, long cpusPerTask, long tasksPerCore) {
    return new Struct()
        .set("submit_line", line)
        .set("flags", 0x1)
        .set("num_tasks", NO_VAL)
        .set("tres_per_task", "cpu=" + cpusPerTask)
        .set("ntasks_per_core", tasksPerCore)
        .set("min_nodes", 2)
        .set("max_nodes", 2);
  }

  @ParameterizedTest
  @CsvSource({
    "srun true, 1, 22.05, true",
    "srun true, 1, 23.02, true",
    "srun -c1 true, 1, 22.05, false",
    "srun true, 0xffff, 22.05, false",
    "srun true, 1, 21.08, false",
    "srun true, 1, 23.11, false"
  })
  void onlyACountThatTheClustersSrunWouldNotInheritIsOpen(
      String line, long tasksPerCore, String cluster, boolean isOpen) {
    assertThat(TasksBeyondCores.isOpen(onTwoNodes(line, 1, tasksPerCore), Release.parse(cluster)))
        .isEqualTo(isOpen);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1, 16, 2, 0x9",
    "2, 1, 16, 0xfffffffe, 0x1",
    "1, 2, 16, 0xfffffffe, 0x1",
    "1, 1, 8, 0xfffffffe, 0x1"
  })
  void eachNodeGetsOneTaskWhereACoreWouldGetTooMany(
      long cpusPerTask, long tasksPerCore, long cpusOfEightCores, long tasks, long flags) {
    Struct step = onTwoNodes("srun true", cpusPerTask, tasksPerCore);
    Struct node = new Struct().set("sockets", 2).set("cores", 4).set("cpus", cpusOfEightCores);

    TasksBeyondCores.avoid(step, Release.V24_11, node);

    assertThat(step.number("num_tasks")).isEqualTo(tasks);
    assertThat(step.number("flags")).isEqualTo(flags);
  }
}
