package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Struct;

class TopologyPluginTest {
  private static final Translation TOPOLOGY = new Translation("RESPONSE_TOPO_INFO");
  private static final List<Struct> ONE = List.of(new Struct().set("name", "top"));

  @Test
  void switchesAreATreeAndNoSwitchesAreFlat() {
    Struct tree = TOPOLOGY.cross("19.05", "26.05", new Struct().set("switches", ONE));
    assertThat(tree.number("plugin_id")).isEqualTo(102);
    assertThat(TOPOLOGY.cross("26.05", "19.05", tree).structs("switches"))
        .extracting(each -> each.text("name"))
        .containsExactly("top");
    assertThat(TOPOLOGY.cross("23.02", "23.11", new Struct()))
        .isEqualTo(new Struct().set("plugin_id", 100));
  }

  @ParameterizedTest
  @CsvSource({"26.05, 104, 25.11", "26.05, 101, 24.11", "24.11, 101, 26.05"})
  void aClientThatLacksThePluginSeesAFlatNetwork(String from, long plugin, String to) {
    Struct reply = new Struct().set("plugin_id", plugin).set("rings", ONE).set("tori", ONE);
    assertThat(TOPOLOGY.cross(from, to, reply)).isEqualTo(new Struct().set("plugin_id", 100));
  }

  @Test
  void blocksReachClientsThatHaveThem() {
    Struct reply = new Struct().set("plugin_id", 103).set("blocks", ONE);
    assertThat(TOPOLOGY.cross("26.05", "23.11", reply).structs("blocks")).hasSize(1);
    assertThat(TOPOLOGY.cross("26.05", "23.02", reply).structs("switches")).isEmpty();
  }
}
