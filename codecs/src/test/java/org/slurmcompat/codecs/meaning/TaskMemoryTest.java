package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class TaskMemoryTest {
  private static final long PER_CPU = Long.MIN_VALUE;

  private static long memory(long asked, int tasks, int cpus, int nodes, long flags) {
    Struct step =
        new Struct()
            .set("pn_min_memory", asked)
            .set("num_tasks", tasks)
            .set("cpu_count", cpus)
            .set("min_nodes", nodes)
            .set("max_nodes", nodes)
            .set("flags", flags);
    TaskMemory.reckon(step);
    return step.number("pn_min_memory");
  }

  @ParameterizedTest
  @CsvSource({"2, 8, 1, 800", "3, 6, 3, 200"})
  void eachNodeHoldsTheMemoryOfItsTasks(int tasks, int cpus, int nodes, long megabytes) {
    assertThat(memory(PER_CPU | 100, tasks, cpus, nodes, 0x8)).isEqualTo(megabytes);
  }

  @ParameterizedTest
  @CsvSource({"3, 6, 2, 0x8", "2, 2, 1, 0x8", "2, 8, 1, 0x1", "2, 8, 1, 0xc"})
  void anyOtherStepKeepsItsWish(int tasks, int cpus, int nodes, long flags) {
    assertThat(memory(PER_CPU | 100, tasks, cpus, nodes, flags)).isEqualTo(PER_CPU | 100);
  }

  @Test
  void soDoesOneThatAsksByTheNodeOrForNone() {
    assertThat(memory(100, 2, 8, 1, 0x8)).isEqualTo(100);
    assertThat(memory(PER_CPU, 2, 8, 1, 0x8)).isEqualTo(PER_CPU);
  }
}
