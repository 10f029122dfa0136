package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.matrix.Release.V20_11;
import static org.slurmcompat.matrix.Release.V24_11;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class CountedThreadsTest {
  private static final Struct ASKED = new Struct().set("threads_per_core", 1);
  private static final Struct EIGHT_CPUS = Allocations.withCpus(8);

  private static Struct step(int tasks, int flags) {
    return new Struct()
        .set("num_tasks", tasks)
        .set("cpu_count", tasks * 2L)
        .set("max_nodes", 1)
        .set("relative", 0xfffe)
        .set("flags", flags)
        .set("ntasks_per_tres", 0xfffe)
        .set("threads_per_core", 0xfffe);
  }

  @Test
  void onlyAStepThatIsExactOrHasAShareMissesTheLimit() {
    assertThat(CountedThreads.isMissed(ASKED, step(1, 0x1), V20_11, V24_11)).isTrue();
    assertThat(CountedThreads.isMissed(ASKED, step(1, 0x9), V20_11, V24_11)).isTrue();
    assertThat(CountedThreads.isMissed(ASKED, step(1, 0x9).set("cpu_count", 1), V20_11, V24_11))
        .isFalse();
    assertThat(CountedThreads.isMissed(step(1, 0x1), step(1, 0x1), V20_11, V24_11)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 1", "3, 0xfffe", "4, 0xfffe"})
  void itIsRestoredIfTheTasksFitOnOneThreadOfEachCore(int tasks, long threads) {
    Struct step = step(tasks, 0x1);
    CountedThreads.restoreIfFitting(ASKED, step, V24_11, EIGHT_CPUS, 0.5);
    assertThat(step.number("threads_per_core")).isEqualTo(threads);
  }

  @ParameterizedTest
  @CsvSource({"2, 0x1, 'cpu=2,cpu:2'", "3, 0x9,"})
  void aStepThatFitsHasOnlyItsShare(int tasks, long flags, String listed) {
    Struct step = step(tasks, 0x9);
    CountedThreads.restoreIfFitting(ASKED, step, V24_11, EIGHT_CPUS, 0.5);
    assertThat(step.number("flags")).isEqualTo(flags);
    assertThat(step.text("tres_per_task")).isEqualTo(listed);
  }
}
