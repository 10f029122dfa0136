package org.slurmcompat.matrix.software;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.matrix.Release.V19_05;
import static org.slurmcompat.matrix.Release.V22_05;
import static org.slurmcompat.matrix.Release.V23_11;
import static org.slurmcompat.matrix.Release.V24_11;
import static org.slurmcompat.matrix.Release.V25_05;
import static org.slurmcompat.matrix.Release.V25_11;
import static org.slurmcompat.matrix.Release.V26_05;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Severity;

class WindowsTest {
  @Test
  void nodesOfSeveralSeriesInsideTheWindowAreAWarning() {
    assertThat(Windows.mixedSlurmds(List.of(Release.V24_11, Release.V23_11), Release.V24_11))
        .hasValueSatisfying(it -> assertThat(it.severity()).isEqualTo(Severity.WARNING));
    assertThat(Windows.mixedSlurmds(List.of(Release.V23_11, Release.V23_11), Release.V24_11))
        .isEmpty();
  }

  @Test
  void slurmItselfConnects37Pairs() {
    long connected =
        Arrays.stream(Release.values())
            .flatMap(a -> Arrays.stream(Release.values()).map(b -> Windows.client("c", a, b)))
            .filter(Optional::isEmpty)
            .count();
    assertThat(connected).isEqualTo(37);
  }

  @Test
  void everyStepOfEveryPathIsReadableAndNoStopIsNeedless() {
    for (Release from : Release.values()) {
      for (Release to : EnumSet.range(from, Release.newest())) {
        List<Release> path = UpgradePath.between(from, to).releases();
        assertThat(path).startsWith(from).endsWith(to);
        for (int i = 1; i < path.size(); i++) {
          assertThat(Windows.state("s", path.get(i - 1), path.get(i))).isEmpty();
          assertThat(i < 2 || !path.get(i).accepts(path.get(i - 2))).isTrue();
        }
      }
    }
  }

  @Test
  void namesTheStops() {
    assertThat(UpgradePath.between(V23_11, V25_11).stops()).containsExactly(V25_05);
    assertThat(UpgradePath.between(V24_11, V24_11).stops()).isEmpty();
    assertThat(Windows.state("s", V19_05, V26_05).orElseThrow().remedy())
        .contains("19.05 -> 20.11 -> 22.05 -> 23.11 -> 25.05 -> 26.05");
  }

  @Test
  void daemonsGetNoGatewayAsTheirRemedy() {
    assertThat(Windows.slurmd("n", V24_11, V22_05).orElseThrow().remedy())
        .isEqualTo("Upgrade slurmctld to 24.11 first.");
    assertThat(Windows.controller("c", V22_05, V24_11).orElseThrow().remedy())
        .contains("slurmdbd can stop at 23.11")
        .doesNotContain("gateway");
    assertThat(Windows.state("s", V24_11, V23_11).orElseThrow().rule().id())
        .isEqualTo("window.downgrade");
  }
}
