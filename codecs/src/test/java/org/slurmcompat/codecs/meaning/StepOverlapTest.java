package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.matrix.Release.V19_05;
import static org.slurmcompat.matrix.Release.V21_08;
import static org.slurmcompat.matrix.Release.V22_05;
import static org.slurmcompat.matrix.Release.V26_05;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class StepOverlapTest {
  @Test
  void onlyAnOlderClientLeavesItUnsaid() {
    assertThat(StepOverlap.isImplied(V21_08, V22_05)).isTrue();
    assertThat(StepOverlap.isImplied(V19_05, V21_08)).isFalse();
    assertThat(StepOverlap.isImplied(V22_05, V26_05)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"0x8, 0x48", "0x0, 0x40", "0x9, 0x9", "0x18, 0x18"})
  void aStepThatIsNotExclusiveOverlaps(long sent, long stated) {
    Struct step = new Struct().set("flags", sent).set("num_tasks", 2).set("cpu_count", 2);
    StepOverlap.state(step, V21_08);
    assertThat(step.number("flags")).isEqualTo(stated);
  }

  @ParameterizedTest
  @CsvSource({"100, 0x8, true", "0, 0x48, false"})
  void aStepThatHoldsMemoryOverlapsOnlyOnDemand(long megabytes, long stated, boolean onDemand) {
    Struct step = new Struct().set("flags", 0x8).set("pn_min_memory", Long.MIN_VALUE | megabytes);
    StepOverlap.state(step, V19_05);
    assertThat(step.number("flags")).isEqualTo(stated);
    assertThat(StepOverlap.isImpliedOnDemand(step, V19_05)).isEqualTo(onDemand);
  }

  @ParameterizedTest
  @CsvSource({"solver, true", "bash, false", "tcsh, false", "run.sh, true"})
  void soDoesAStepWithoutMemoryUnlessItIsAShell(String name, boolean onDemand) {
    Struct step = new Struct().set("flags", 0x8).set("pn_min_memory", 0).set("name", name);
    assertThat(StepOverlap.isImpliedOnDemand(step, V19_05)).isEqualTo(onDemand);
  }

  @ParameterizedTest
  @CsvSource({
    "0x0, 4, solver, true",
    "0x0, 1, solver, false",
    "0x8, 4, solver, false",
    "0x0, 4, bash, false"
  })
  void anOverlappingStepWithCpusPerTaskHoldsThemIfItIsTheFirst(
      long flags, long cpus, String name, boolean holds) {
    Struct step =
        new Struct()
            .set("flags", flags)
            .set("num_tasks", 1)
            .set("cpu_count", cpus)
            .set("pn_min_memory", 0)
            .set("name", name);
    StepOverlap.state(step, V21_08);
    assertThat(StepOverlap.holdsIfFirst(step, V21_08)).isEqualTo(holds);
    assertThat(step.number("flags")).isEqualTo(holds ? flags : flags | 0x40);
  }

  @Test
  void anOlderControllerSeesAStepThatIsNotExclusive() {
    Struct overlapping = new Struct().set("task_dist", 1).set("flags", 0x48);
    assertThat(RecordCrossing.request("StepRequest", "24.11", "20.11", overlapping).number("flags"))
        .isEqualTo(0x8);
  }
}
