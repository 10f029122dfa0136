package org.slurmcompat.it.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;

class GrammarTest {
  private static List<String> texts(long seed, int count) {
    return new Grammar().lines(seed, count).stream().map(Line::text).toList();
  }

  @Test
  void aSeedNamesItsLinesHoweverManyAreMade() {
    assertThat(texts(7, 50))
        .startsWith(texts(7, 20).toArray(String[]::new))
        .isNotEqualTo(texts(8, 50));
  }

  @Test
  void everyCommandIsTriedAndNothingStaysUnexpanded() {
    List<String> lines = texts(1, 3000);
    assertThat(lines).noneMatch(Pattern.compile("<[a-z-]+[,|]?>|(?<!\\$)\\{").asPredicate());
    for (String command :
        "srun salloc sbatch scontrol scancel squeue sinfo sacct sacctmgr".split(" ", -1)) {
      assertThat(lines).anyMatch(line -> line.startsWith(command + " "));
    }
  }

  @Test
  void aClientGetsOnlyOptionsThatItKnows() {
    List<Line> lines = new Grammar().lines(1, 500);
    assertThat(lines).anyMatch(line -> line.knownTo(Release.V20_11).text().contains("--overlap"));
    assertThat(lines).noneMatch(line -> line.knownTo(Release.V20_02).text().contains("--overlap"));
  }

  @Test
  void aLineMustHoldEveryPattern() {
    List<Pattern> both = List.of(Pattern.compile("^salloc"), Pattern.compile(" -c\\d"));
    assertThat(
            Stream.of("salloc -c2 srun true", "salloc srun true", "srun -c2 true")
                .filter(text -> Line.of("test", text).holds(both)))
        .containsExactly("salloc -c2 srun true");
  }

  @Test
  void aShorterLineLacksOneOption() {
    Line line =
        new Line(
            "test",
            List.of(
                Line.Part.fixed("srun"),
                new Line.Part(" -n2", true, ReleaseSpan.ALL),
                new Line.Part(" -c4", true, ReleaseSpan.ALL),
                Line.Part.fixed(" true")));
    assertThat(line.shorter()).map(Line::text).containsExactly("srun -c4 true", "srun -n2 true");
  }

  @Test
  void aBatchJobMayRunTheClientsSrunInPlaceOfTheNodes() {
    Line ofNode =
        Line.of("test", "sbatch -n2 --wrap 'SLURM_EXACT=1 /opt/cluster/bin/srun -c2 probe task'");
    Line ofClient = ofNode.withClientInJob();
    assertThat(ofClient.text()).isEqualTo("sbatch -n2 --wrap 'SLURM_EXACT=1 srun -c2 probe task'");
    assertThat(List.of(ofNode, ofClient, Line.of("test", "salloc srun probe task")))
        .filteredOn(Line::runsClientInJob)
        .containsExactly(ofClient);
  }
}
