package org.slurmcompat.it.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.it.lab.Installation;

class SweepIT {
  private static final long SEED = 1;
  private static final int LINES = 10;

  @Test
  void noLineIsWrongOnAnyPairOfDebiansReleases() {
    List<Line> lines = new ArrayList<>(Sweep.foundLines());
    lines.addAll(new Grammar().lines(SEED, LINES));
    Sweep.Settings settings =
        new Sweep.Settings(List.of(), true, false, System.out::println, System.err::println);
    assertThat(Sweep.run(Installation.DEBIAN, Installation.DEBIAN, lines, settings)).isEmpty();
  }
}
