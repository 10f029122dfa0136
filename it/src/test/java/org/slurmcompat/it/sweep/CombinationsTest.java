package org.slurmcompat.it.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CombinationsTest {
  private static List<String> texts(long seed) {
    return Combinations.ofJobs(seed).stream().map(Line::text).toList();
  }

  @Test
  void eachCommandGetsTwoOptionsTogetherOnce() {
    assertThat(texts(1))
        .filteredOn(line -> line.contains(" --ntasks-per-core=2 -G2 --cpus-per-gpu=4 "))
        .map(line -> line.substring(0, line.indexOf(' ')))
        .containsExactlyInAnyOrder("srun", "salloc", "sbatch");
  }

  @Test
  void alternativesAreNotCombined() {
    assertThat(texts(1)).noneMatch(line -> line.matches(".* -c\\d .*-c\\d .*"));
  }

  @Test
  void aSeedNamesItsLines() {
    assertThat(texts(7)).isEqualTo(texts(7)).hasSameSizeAs(texts(8)).isNotEqualTo(texts(8));
  }

  @Test
  void eachOptionOfAStepMeetsEachOptionOfItsJobOnce() {
    assertThat(Combinations.ofSteps(1, false).stream().map(Line::text))
        .filteredOn(line -> line.matches("salloc.* --mincpus=4 srun.* --exact probe task"))
        .hasSize(1);
  }
}
