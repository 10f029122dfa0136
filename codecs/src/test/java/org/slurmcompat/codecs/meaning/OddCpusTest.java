package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class OddCpusTest {
  @ParameterizedTest
  @CsvSource({
    "V22_05, 0x1, 3, 9, true",
    "V22_05, 0x1, 3, 12, false",
    "V22_05, 0x1, 3, 3, false",
    "V22_05, 0x1, 1, 3, false",
    "V22_05, 0x9, 3, 9, false",
    "V23_02, 0x1, 3, 9, false"
  })
  void onlyExactTasksThatShareACoreStall(
      Release controller, long flags, int tasks, int cpus, boolean stalls) {
    Struct step =
        new Struct()
            .set("flags", flags)
            .set("min_nodes", 1)
            .set("num_tasks", tasks)
            .set("cpu_count", cpus);
    assertThat(OddCpus.mayStall(step, controller)).isEqualTo(stalls);
    OddCpus.takeWholeNodes(step);
    assertThat(OddCpus.mayStall(step, controller)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "3, 10, 16, true",
    "3, 12, 16, false",
    "2, 6, 16, false",
    "4, 10, 16, false",
    "3, 10, 8, false"
  })
  void aJobThatIsShortOfCoresIsKnownBeforehand(int tasks, long ofJob, int ofNode, boolean lacks) {
    Struct step =
        new Struct()
            .set("num_tasks", tasks)
            .set("cpu_count", tasks * 3L)
            .set("threads_per_core", 0xfffe)
            .set("relative", 0xfffe)
            .set("max_nodes", 1);
    Struct allocation = Allocations.withCpus(ofJob);
    Struct node = new Struct().set("cpus", ofNode).set("sockets", 2).set("cores", 4);
    assertThat(OddCpus.lacksCores(step, allocation, node)).isEqualTo(lacks);
  }
}
