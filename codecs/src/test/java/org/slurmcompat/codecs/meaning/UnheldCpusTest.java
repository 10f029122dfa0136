package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class UnheldCpusTest {
  private static final long OVERLAPPING = 0;
  private static final long PLAIN = 1;

  /** The flags of a step of two CPUs in a job of four, where each running step has so many. */
  private static long flags(long asked, long cpusOfEach, long... running) {
    List<Struct> steps =
        LongStream.of(running)
            .mapToObj(id -> new Struct().set("step_id", id).set("num_cpus", cpusOfEach))
            .toList();
    StepHoldings held = new StepHoldings(new Struct().set("num_cpus", 4), steps, Release.V20_11);
    Struct step = new Struct().set("flags", asked).set("cpu_count", 2);
    UnheldCpus.share(step, held, id -> id == OVERLAPPING);
    return step.number("flags");
  }

  @ParameterizedTest
  @CsvSource({
    "22.05, 20.11, true",
    "26.05, 21.08, true",
    "21.08, 20.11, false",
    "24.11, 22.05, false",
    "24.11, 20.02, false"
  })
  void onlyTwoReleasesCountThem(String client, String controller, boolean areCounted) {
    assertThat(UnheldCpus.areCounted(Release.parse(client), Release.parse(controller)))
        .isEqualTo(areCounted);
  }

  @ParameterizedTest
  @CsvSource({"0x48, true", "0x109, true", "0x9, false"})
  void anOverlappingStepAndALauncherHoldNone(long flags, boolean holdsNone) {
    assertThat(UnheldCpus.holdsNone(new Struct().set("flags", flags))).isEqualTo(holdsNone);
  }

  @Test
  void aStepThatWouldWaitForThemSharesTheirCpus() {
    assertThat(flags(0x9, 1, OVERLAPPING)).isEqualTo(0x8);
    assertThat(flags(0x1, 3, OVERLAPPING)).isEqualTo(0x0);
  }

  @Test
  void on2108ItNeedsWholeNodesForThat() {
    List<Struct> running = List.of(new Struct().set("step_id", OVERLAPPING).set("num_cpus", 4));
    Struct step = new Struct().set("flags", 0x1).set("cpu_count", 2);
    UnheldCpus.share(
        step,
        new StepHoldings(new Struct().set("num_cpus", 4), running, Release.V21_08),
        id -> true);
    assertThat(step.number("flags")).isEqualTo(0x8);
  }

  @Test
  void aStepThatFitsBesideThemStaysExclusive() {
    assertThat(flags(0x1, 2, OVERLAPPING)).isEqualTo(0x1);
    assertThat(flags(0x9, 0)).isEqualTo(0x9);
  }

  @Test
  void aStepStillWaitsForAnyOther() {
    assertThat(flags(0x9, 4, OVERLAPPING, PLAIN)).isEqualTo(0x9);
  }

  @ParameterizedTest
  @CsvSource({"0xfffffffe, true", "1, false"})
  void aStepWithoutACountOfTasksWaitsForThemOnItsOwnRelease(long tasks, boolean waits) {
    assertThat(UnheldCpus.waitsAnyway(new Struct().set("num_tasks", tasks))).isEqualTo(waits);
  }
}
