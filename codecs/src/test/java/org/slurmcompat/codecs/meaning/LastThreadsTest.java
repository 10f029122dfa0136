package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class LastThreadsTest {
  private static Struct step(int tasks, long perTask) {
    return new Struct()
        .set("flags", 0x1)
        .set("num_tasks", tasks)
        .set("cpu_count", tasks * perTask)
        .set("relative", 0xfffe)
        .set("max_nodes", 1);
  }

  @ParameterizedTest
  @CsvSource({
    "V20_11, srun -c1 a, 0x1, 1, true",
    "V20_11, srun a, 0x1, 3, true",
    "V20_11, srun -c2 a, 0x1, 2, false",
    "V20_11, srun --exact -c1 a, 0x1, 1, false",
    "V20_11, srun --overlap -c1 a, 0x0, 1, false",
    "V20_11, srun -O -c1 a, 0x5, 1, false",
    "V22_05, srun a, 0x1, 1, true",
    "V22_05, srun -c1 a, 0x1, 1, false",
    "V23_11, srun a, 0x1, 1, false"
  })
  void onlyAStepThatTheClientAloneConfinesLeavesThem(
      Release controller, String line, long flags, int perTask, boolean mayBeLeft) {
    Struct asked = new Struct().set("submit_line", line).set("tres_per_task", "cpu=" + perTask);
    Struct step = step(1, perTask).set("flags", flags);
    assertThat(LastThreads.mayBeLeft(asked, step, Release.V24_11, controller)).isEqualTo(mayBeLeft);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1, 2, 16, true",
    "3, 3, 10, 16, true",
    "1, 1, 4, 16, false",
    "2, 1, 2, 16, false",
    "1, 3, 2, 16, false",
    "1, 1, 2, 8, false"
  })
  void aStepOnEveryCoreTakesTheWholeNode(
      int tasks, int perTask, long ofJob, int ofNode, boolean isWhole) {
    Struct step = step(tasks, perTask);
    Struct node = new Struct().set("cpus", ofNode).set("sockets", 2).set("cores", 4);
    LastThreads.hold(step, Allocations.withCpus(ofJob), node);
    assertThat(step.number("flags")).isEqualTo(isWhole ? 0x9 : 0x1);
  }
}
