package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Struct;

class UnsetInListingTest {
  private static double factor(String message, String from, String to) {
    Struct list = new Struct().set("items", List.of(new Struct().set("name", "high")));
    Struct qos = new Translation(message).cross(from, to, list).structs("items").get(0);
    return Double.longBitsToDouble(qos.number("limit_factor")) / 1e6;
  }

  @Test
  void anOldDaemonsQosHasNoLimitFactor() {
    assertThat(factor("DBD_GOT_QOS", "20.11", "26.05")).isEqualTo(0xffffffffL);
  }

  @Test
  void anOldCommandLeavesItAsItIs() {
    assertThat(factor("DBD_ADD_QOS", "20.11", "26.05")).isEqualTo(0xfffffffeL);
  }
}
