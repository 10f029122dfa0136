package org.slurmcompat.codecs.steps;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class LaunchNotesTest {
  private static final Struct GRANT =
      new Struct()
          .set(
              "layout",
              new Struct()
                  .set("cpus_per_task_values", List.of(4L, 8L))
                  .set("cpus_per_task_runs", List.of(2L, 1L)));

  @Test
  void theCpusThatTheControllerReckonedReachTheNode() {
    String text = LaunchNotes.of(new Struct(), GRANT, Release.V22_05, Release.V24_11).text();
    Struct launch = new Struct();
    LaunchNotes.parse(text).addTo(launch, Release.V22_05, Release.V24_11);

    assertThat(launch).isEqualTo(GRANT.struct("layout"));
  }

  @Test
  void aNewerSrunCarriesThemItself() {
    assertThat(LaunchNotes.of(new Struct(), GRANT, Release.V26_05, Release.V24_11).text())
        .isEmpty();
  }
}
