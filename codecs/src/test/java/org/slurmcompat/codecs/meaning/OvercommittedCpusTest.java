package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class OvercommittedCpusTest {
  @ParameterizedTest
  @CsvSource({
    "1, 0xfffe, 4, 1, 0xfffe, ",
    "1, 0xfffe, 2, 0xfffffffe, 0xfffe, ",
    "1, 0xfffe, 0xfffffffe, 2, 4, ",
    "1, 0xfffe, 2, 2, 0xfffe, cpu=2",
    "1, 0xfffe, 0xfffffffe, 0xfffffffe, 0xfffe, cpu=2",
    "1, 0, 4, 1, 0xfffe, cpu=2",
    "0xfe, 0xfffe, 4, 1, 0xfffe, cpu=2"
  })
  void theCpusAreListedUnlessSeveralTasksAreToShareThem(
      long overcommit, long shared, long tasks, long nodes, long tasksPerNode, String listed) {
    Struct job =
        JobCrossing.newJob()
            .set("cpus_per_task", 2)
            .set("overcommit", overcommit)
            .set("shared", shared)
            .set("num_tasks", tasks)
            .set("min_nodes", nodes)
            .set("ntasks_per_node", tasksPerNode);
    assertThat(JobCrossing.cross("22.05", "24.11", job).text("tres_per_task")).isEqualTo(listed);
  }
}
