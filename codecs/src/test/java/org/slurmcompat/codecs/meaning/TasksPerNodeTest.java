package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class TasksPerNodeTest {
  private static final Struct ALLOCATION = Allocations.withCpus(8, 8, 2);

  private static Struct job() {
    return JobCrossing.newJob().set("task_dist", 0x2000).set("plane_size", 0xfffe);
  }

  private static String of(Struct job) {
    return TasksPerNode.of(job, ALLOCATION, false);
  }

  @Test
  void withoutACountEveryCpuIsUsed() {
    assertThat(of(job())).isEqualTo("8(x2),2");
    assertThat(of(job().set("cpus_per_task", 2))).isEqualTo("4(x2),1");
    assertThat(of(job().set("ntasks_per_node", 2))).isEqualTo("2(x3)");
  }

  @ParameterizedTest
  @CsvSource({"3, 1(x3)", "4, '2,1(x2)'", "9, '4,3,2'", "20, '9(x2),2'"})
  void tasksAreSpreadEvenly(int tasks, String perNode) {
    assertThat(of(job().set("num_tasks", tasks))).isEqualTo(perNode);
  }

  @Test
  void theDistributionDecides() {
    Struct nine = job().set("num_tasks", 9);
    assertThat(TasksPerNode.of(nine, ALLOCATION, true)).isEqualTo("7,1(x2)");
    assertThat(of(nine.set("task_dist", 0x800002))).isEqualTo("7,1(x2)");
    assertThat(of(nine.set("task_dist", 4).set("plane_size", 4))).isEqualTo("4(x2),1");
    assertThat(of(nine.set("task_dist", 3).set("req_nodes", "n[3,1,3,2]"))).isEqualTo("1(x2),2");
  }
}
