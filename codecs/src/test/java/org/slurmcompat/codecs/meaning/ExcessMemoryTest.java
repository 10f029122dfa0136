package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.JobCrossing.NO_VAL16;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class ExcessMemoryTest {
  private static final long PER_CPU = Long.MIN_VALUE;

  @ParameterizedTest
  @CsvSource({
    "ESLURM_REQUESTED_NODE_CONFIG_UNAVAILABLE, 1, 23.11, 19.05, true",
    "ESLURM_REQUESTED_NODE_CONFIG_UNAVAILABLE, 0, 23.11, 19.05, false",
    "ESLURM_REQUESTED_NODE_CONFIG_UNAVAILABLE, 1, 20.02, 19.05, false",
    "ESLURM_REQUESTED_NODE_CONFIG_UNAVAILABLE, 1, 23.11, 20.11, false",
    "ESLURM_NODES_BUSY, 1, 23.11, 19.05, false"
  })
  void onlyAnOldControllersRejectionOfAnExclusiveStepIsVague(
      String error, int exclusive, String client, String cluster, boolean mayExplain) {
    Struct step = new Struct().set("exclusive", exclusive);
    assertThat(ExcessMemory.mayExplain(error, step, Release.parse(client), Release.parse(cluster)))
        .isEqualTo(mayExplain);
  }

  @ParameterizedTest
  @CsvSource({
    "401, false, 100, true",
    "400, false, 100, false",
    "301, true, 100, true",
    "300, true, 100, false",
    "1024, false, 0, false"
  })
  void aWishIsHeldAgainstTheLargestNodeOrAllCpus(
      long megabytes, boolean isPerCpu, long ofEachCpu, boolean exceeds) {
    Struct step = new Struct().set("cpu_count", 2).set("max_nodes", 2).set("relative", NO_VAL16);
    Struct job = new Struct().set("pn_min_memory", PER_CPU | ofEachCpu);
    long wanted = isPerCpu ? PER_CPU | megabytes : megabytes;

    assertThat(ExcessMemory.exceeds(wanted, step, job, Allocations.withCpus(4, 2)))
        .isEqualTo(exceeds);
  }
}
