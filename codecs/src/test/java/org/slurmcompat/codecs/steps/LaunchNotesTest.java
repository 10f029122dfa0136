package org.slurmcompat.codecs.steps;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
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

  private static Struct launched(long cpusPerTask) {
    String text =
        LaunchNotes.of(new Struct(), new Struct(), GRANT, Release.V22_05, Release.V24_11).text();
    Struct launch = new Struct().set("cpus_per_task", cpusPerTask);
    LaunchNotes.parse(text).addTo(launch, Release.V22_05, Release.V24_11);
    return launch;
  }

  @Test
  void theCpusThatTheControllerReckonedReachTheNode() {
    assertThat(launched(1).asMap()).containsAllEntriesOf(GRANT.struct("layout").asMap());
  }

  @Test
  void aTypedCountHolds() {
    assertThat(launched(2).asMap()).containsOnlyKeys("cpus_per_task");
  }

  @Test
  void aNewerSrunCarriesThemItself() {
    assertThat(
            LaunchNotes.of(new Struct(), new Struct(), GRANT, Release.V26_05, Release.V24_11)
                .text())
        .isEmpty();
  }

  @Test
  void aCountThatTheStepWentWithoutIsNotLaunched() {
    Struct step = new Struct().set("threads_per_core", 1);
    Struct grant = new Struct().set("layout", new Struct().set("node_count", 2));
    Struct launch = new Struct().set("cpus_per_task", 2);

    LaunchNotes.parse(
            LaunchNotes.of(new Struct(), step, grant, Release.V24_11, Release.V22_05).text())
        .addTo(launch, Release.V24_11, Release.V22_05);

    assertThat(launch.number("cpus_per_task")).isEqualTo(1);
  }

  @Test
  void theShareThatAnExactStepWasGivenIsLaunched() {
    Struct asked = new Struct().set("flags", 0x1).set("num_tasks", 3).set("cpu_count", 3);
    Struct step = new Struct().set("flags", 0x1).set("num_tasks", 3).set("cpu_count", 12);
    Struct grant = new Struct().set("layout", new Struct().set("node_count", 1));
    Struct launch = new Struct().set("cpus_per_task", 1);
    LaunchNotes.parse(LaunchNotes.of(asked, step, grant, Release.V22_05, Release.V20_11).text())
        .addTo(launch, Release.V22_05, Release.V20_11);
    assertThat(launch.number("cpus_per_task")).isEqualTo(4);
  }

  @ParameterizedTest
  @EnumSource
  void aBroadcastHasNothingToNote(Release client) {
    Struct request = new Struct().set("job_id", 7);
    assertThat(Release.values())
        .allSatisfy(
            controller ->
                assertThat(LaunchNotes.of(request, request, new Struct(), client, controller))
                    .isEqualTo(LaunchNotes.NONE));
  }

  @ParameterizedTest
  @ValueSource(longs = {101, 102, 109})
  void theLaunchNamesTheSelectPluginOfTheGrant(long plugin) {
    Struct grant = new Struct().set("layout", new Struct()).set("select_plugin_id", plugin);
    Struct launch = new Struct();

    LaunchNotes.parse(
            LaunchNotes.of(new Struct(), new Struct(), grant, Release.V24_11, Release.V20_11)
                .text())
        .addTo(launch, Release.V24_11, Release.V20_11);

    assertThat(launch.number("select_plugin_id")).isEqualTo(plugin);
  }
}
