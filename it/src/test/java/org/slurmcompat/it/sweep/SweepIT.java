package org.slurmcompat.it.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmcompat.it.lab.Installation;

class SweepIT {
  private static final long SEED = 1;
  private static final int LINES = 10;

  @ParameterizedTest
  @EnumSource
  void noLineIsWrongOnAnyPairOfDebiansReleases(SiteKind site) {
    List<Line> lines = new ArrayList<>(site.foundLines());
    lines.addAll(new Grammar().lines(SEED, site == SiteKind.LAB ? LINES : 0));
    Sweep.Settings settings =
        new Sweep.Settings(site.conf(), true, false, System.out::println, System.err::println);
    assertThat(Sweep.run(Installation.DEBIAN, Installation.DEBIAN, lines, settings)).isEmpty();
  }
}
