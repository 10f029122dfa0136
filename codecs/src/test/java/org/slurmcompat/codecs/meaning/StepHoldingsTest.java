package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class StepHoldingsTest {
  private static final long PER_CPU = Long.MIN_VALUE;

  /** A job on one node in which a step of two tasks runs, beside the batch script. */
  private static StepHoldings held(long memory, String ofJob, String ofStep) {
    Struct job =
        new Struct().set("pn_min_memory", memory).set("num_nodes", 1).set("tres_alloc_str", ofJob);
    return StepHoldings.of(
        job, List.of(listed(0xfffffffbL, ofJob), listed(0, ofStep)), Release.V24_11);
  }

  private static Struct listed(long id, String totals) {
    return new Struct()
        .set("step_id", id)
        .set("state", 1)
        .set("num_tasks", 2)
        .set("tres_alloc_str", totals);
  }

  private static Struct asking(long memory, int cpus) {
    return new Struct().set("pn_min_memory", memory).set("cpu_count", cpus).set("min_nodes", 1);
  }

  @Test
  void aStepOverWholeNodesHoldsOnlyTheMemoryOfItsTasks() {
    StepHoldings held = held(PER_CPU | 100, "cpu=4,mem=400M", "cpu=4,mem=400M");
    assertThat(held.leaveRoomFor(asking(PER_CPU | 100, 2))).isTrue();
    assertThat(held.leaveRoomFor(asking(PER_CPU | 100, 3))).isFalse();
  }

  @Test
  void memoryPerNodeAddsUp() {
    StepHoldings held = held(1536, "cpu=4,mem=1.50G", "cpu=4,mem=1G");
    assertThat(held.leaveRoomFor(asking(512, 4))).isTrue();
    assertThat(held.leaveRoomFor(asking(513, 1))).isFalse();
  }

  @Test
  void aStepThatAsksForNoMemoryNeverWaitsForIt() {
    assertThat(held(1024, "mem=1G", "mem=2G").leaveRoomFor(asking(0, 1))).isTrue();
  }

  @Test
  void aStepThatNamesNoGresWantsAllOfThem() {
    StepHoldings held = held(1024, "mem=1G,gres/gpu=2", "mem=100M,gres/gpu=1");
    assertThat(held.leaveRoomFor(asking(100, 1))).isFalse();
    assertThat(held.leaveRoomFor(asking(100, 1).set("tres_per_node", "gres/gpu:1"))).isTrue();
    assertThat(held.leaveRoomFor(asking(100, 1).set("tres_per_node", "gres/gpu:2"))).isFalse();
    assertThat(held.leaveRoomFor(asking(100, 1).set("tres_per_node", "none"))).isTrue();
  }
}
