package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class RecountedTasksTest {
  private static Struct step(long flags, long cpus) {
    return new Struct()
        .set("flags", flags)
        .set("max_nodes", 3)
        .set("num_tasks", 12)
        .set("cpu_count", cpus)
        .set("tres_per_step", "cpu:" + cpus);
  }

  @ParameterizedTest
  @CsvSource({
    "0x9, 12, 8, 8, 8",
    "0x1, 24, 8, 8, 16",
    "0x4, 48, 8, 8, 48",
    "0x9, 12, 2, 12, 12",
    "0x9, 12, 16, 12, 12"
  })
  void theStepHasTheTasksThatItsJobAskedFor(
      long flags, long cpus, long asked, long tasks, long total) {
    Struct step = step(flags, cpus);

    RecountedTasks.undo(step, new Struct().set("num_tasks", asked), Release.V24_11);

    assertThat(step.asMap())
        .containsEntry("num_tasks", tasks)
        .containsEntry("cpu_count", total)
        .containsEntry("tres_per_step", "cpu:" + total);
  }

  @ParameterizedTest
  @CsvSource({"srun -N2-3 a, 4, true", "salloc -N2-3, 4, false", "srun -n8 a, 0xfffe, false"})
  void onlySrunWithTasksPerNodeCountsAgain(String typed, long perNode, boolean counts) {
    Struct job =
        new Struct().set("submit_line", typed).set("ntasks_per_node", perNode).set("num_tasks", 8);

    assertThat(RecountedTasks.mayFollow(job)).isEqualTo(counts);
  }

  @Test
  void onlyAnOlderClustersSrunKeepsItsCount() {
    assertThat(RecountedTasks.isOpen(Release.V23_02, Release.V22_05)).isTrue();
    assertThat(RecountedTasks.isOpen(Release.V24_11, Release.V23_02)).isFalse();
    assertThat(RecountedTasks.isOpen(Release.V22_05, Release.V20_11)).isFalse();
  }

  @Test
  void theCpusOfAStepsGpusStay() {
    Struct step = step(0x1, 24).set("cpus_per_tres", "gres/gpu:2");

    RecountedTasks.undo(step, new Struct().set("num_tasks", 8), Release.V24_11);

    assertThat(step.asMap()).containsEntry("num_tasks", 8L).containsEntry("cpu_count", 24L);
  }
}
