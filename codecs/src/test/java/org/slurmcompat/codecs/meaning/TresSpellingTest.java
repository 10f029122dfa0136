package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

class TresSpellingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gpu:2              | gres:gpu:2                 | gres/gpu:2
          gpu                | gres:gpu                   | gres/gpu
          gpu:tesla          | gres:gpu:tesla             | gres/gpu:tesla
          gpu:tesla:2,fpga:1 | gres:gpu:tesla:2,gres:fpga:1 | gres/gpu:tesla:2,gres/fpga:1
          gpu:1g.5gb:3       | gres:gpu:1g.5gb:3          | gres/gpu:1g.5gb:3
          gpu:2080ti         | gres:gpu:2080ti            | gres/gpu:2080ti
          bandwidth:4G       | gres:bandwidth:4G          | gres/bandwidth:4G
          cpufreq:0          | gres:cpufreq:0             | gres/cpufreq:0
          none               | none                       | none
          """)
  void respellsCountsBetweenAllReleases(String bare, String withColon, String withSlash) {
    for (Release from : Release.values()) {
      for (Release to : Release.values()) {
        List<TresCount> items = TresCount.parse(pick(from, bare, withColon, withSlash), from);
        assertThat(TresCount.spell(items, to, false))
            .as("%s to %s", from, to)
            .isEqualTo(pick(to, bare, withColon, withSlash));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          24.11 | cpu=4                  | 22.05 |
          24.11 | cpu=4,gres/gpu:tesla=2 | 20.11 | gpu:tesla:2
          24.11 | cpu=4,gres/gpu=2       | 23.11 | cpu:4,gres/gpu:2
          26.05 | license/matlab=1       | 23.02 | license:matlab:1
          23.02 | cpu:2,license:matlab:1 | 25.05 | cpu=2,license/matlab=1
          19.05 | gpu:tesla:1            | 26.05 | gres/gpu:tesla=1
          """)
  void respellsCountsPerTask(String from, String text, String to, String expected) {
    List<TresCount> items = TresCount.parse(text, Release.parse(from));
    assertThat(Tres.perTask(items, Direction.request(Release.parse(from), Release.parse(to))))
        .isEqualTo(expected);
  }

  @Test
  void refusesLicencesPerTaskWhereTheyWouldNotBeCounted() {
    List<TresCount> items = TresCount.parse("license/matlab=1", Release.V24_11);
    assertThatThrownBy(() -> Tres.perTask(items, Direction.request(Release.V24_11, Release.V22_05)))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("--tres-per-task", "23.02", "22.05");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gres/gpu:closest         | 19.05 | gpu:closest
          gres/gpu:verbose,map:0,1 | 22.05 | gpu:verbose,map_gpu:0,1
          gres/gpu:mask_gpu:0x3    | 23.02 | gpu:mask_gpu:0x3
          gpu:map_gpu:0*2,1        | 24.11 | gres/gpu:map_gpu:0*2,1
          """)
  void respellsBindings(String text, String to, String expected) {
    assertThat(
            Tres.bindings(
                TresBinding.parse(text), Direction.request(Release.newest(), Release.parse(to))))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gres/gpu:closest+gres/nic:closest | 23.02 | --tres-bind for nic | 23.11
          gres/gpu:per_task:2               | 20.11 | --gpu-bind=per_task | 21.08
          gpu:single:1                      | 20.02 | --gpu-bind=single   | 20.11
          gpu:verbose,closest               | 19.05 | --gpu-bind=verbose  | 20.11
          """)
  void refusesBindingsThatTheControllerLacks(String text, String to, String option, String since) {
    assertThatThrownBy(
            () ->
                Tres.bindings(
                    TresBinding.parse(text),
                    Direction.request(Release.newest(), Release.parse(to))))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll(option, since, to);
  }

  @Test
  void tellsImpliedBindingsFromThoseAskedFor() {
    List<TresCount> perTask = TresCount.parse("cpu=2,gres/gpu=2,gres/fpga=1", Release.V24_11);
    List<TresBinding> asked = TresBinding.parse("gres/gpu:per_task:1");
    List<TresBinding> sent = TresBinding.withImplied(asked, perTask);

    assertThat(TresBinding.spell(sent, Release.V24_11))
        .isEqualTo("gres/gpu:per_task:1+gres/fpga:per_task:1");
    assertThat(TresBinding.withoutImplied(sent, perTask)).isEqualTo(asked);
  }

  private static String pick(Release release, String bare, String withColon, String withSlash) {
    if (release.isBefore(Release.V21_08)) {
      return bare;
    }
    return release.isBefore(Release.V23_11) ? withColon : withSlash;
  }
}
