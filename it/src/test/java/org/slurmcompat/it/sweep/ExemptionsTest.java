package org.slurmcompat.it.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.matrix.Release;

class ExemptionsTest {
  private static final String RANGE = "salloc -n4 -N2-3 -c2 srun probe task";

  private final List<String> speltOut = new ArrayList<>();

  private static Outcome ranOn(String node) {
    return OutcomeReader.read(
        "==> seen/exit <==\n0\n==> seen/task task-0 n1 77 <==\nnode=%1$s\n$A=%1$s".formatted(node),
        Line.of("test", RANGE));
  }

  /** Both releases ran the task on n2, and the gateway on n1. */
  private boolean covers(String line, String name, Outcome ofSpeltOutLine) {
    Judge.Trial trial = new Judge.Trial(ranOn("n2"), ranOn("n2"), ranOn("n1"));
    Exemptions exemptions =
        new Exemptions(
            Release.V24_11,
            Release.V22_05,
            other -> {
              speltOut.add(other.text());
              return ofSpeltOutLine;
            });
    return exemptions.covers(trial.compare("task task-0", name), Line.of("test", line), trial);
  }

  @Test
  void aReadingHoldsOnlyForTheValueThatTheClusterGivesItsLine() {
    assertThat(covers(RANGE, "node", ranOn("n1"))).isTrue();
    assertThat(speltOut)
        .containsExactly("salloc -n4 -N2-3 -c2 env SRUN_CPUS_PER_TASK=2 srun probe task");
    assertThat(covers(RANGE, "node", ranOn("n3"))).isFalse();
  }

  @Test
  void itHoldsForNoOtherFactOrLine() {
    assertThat(covers(RANGE, "$A", ranOn("n1"))).isFalse();
    assertThat(covers("salloc -n4 -N2 -c2 srun probe task", "node", ranOn("n1"))).isFalse();
    assertThat(speltOut).isEmpty();
  }

  @Test
  void aFoundLineMayBeForOnePair() {
    assertThat(SiteKind.LAB.foundLines())
        .filteredOn(line -> line.text().equals(RANGE))
        .singleElement()
        .matches(line -> line.isFor(Release.V24_11, Release.V22_05))
        .matches(line -> !line.isFor(Release.V24_11, Release.V20_11))
        .matches(line -> !line.isFor(Release.V20_11, Release.V22_05));
  }
}
