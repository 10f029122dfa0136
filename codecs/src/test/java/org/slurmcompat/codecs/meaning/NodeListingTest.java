package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.Translation.NO_VAL;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

/** {@link EffectiveCpus} and {@link CpuLoad}. */
class NodeListingTest {
  private static Struct cross(String from, String to, Struct node) {
    return new Translation("RESPONSE_NODE_INFO")
        .cross(from, to, new Struct().set("nodes", List.of(node)))
        .structs("nodes")
        .get(0);
  }

  @ParameterizedTest
  @CsvSource({"21.08, 16", "22.05, 12"})
  void allCpusAreEffectiveWhereTheControllerNamesNone(String from, long expected) {
    assertThat(
            cross(from, "26.05", new Struct().set("cpus", 16).set("cpus_efctv", 12))
                .number("cpus_efctv"))
        .isEqualTo(expected);
  }

  @Test
  void anUnknownLoadIsZeroFrom2311() {
    Struct silent = new Struct().set("cpu_load", NO_VAL);
    assertThat(cross("19.05", "23.11", silent).number("cpu_load")).isZero();
    assertThat(cross("19.05", "23.02", silent).number("cpu_load")).isEqualTo(NO_VAL);
    assertThat(cross("19.05", "23.11", new Struct().set("cpu_load", 250)).number("cpu_load"))
        .isEqualTo(250);
  }

  @ParameterizedTest
  @CsvSource({"101, 23.02, 101", "101, 23.11, 109", "102, 24.11, 102"})
  void aClientGetsASelectPluginThatItHas(long plugin, String to, long expected) {
    assertThat(
            cross("20.11", to, new Struct().set("select_plugin_id", plugin))
                .number("select_plugin_id"))
        .isEqualTo(expected);
  }
}
