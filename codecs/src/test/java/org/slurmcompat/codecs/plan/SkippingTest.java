package org.slurmcompat.codecs.plan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.matrix.Release.V19_05;
import static org.slurmcompat.matrix.Release.V22_05;
import static org.slurmcompat.matrix.Release.V24_11;
import static org.slurmcompat.matrix.Release.V26_05;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** Sequences that leave out the items of a bitmap, as node listings do from 24.11. */
class SkippingTest {
  private static final String NODES = "RESPONSE_NODE_INFO";

  /** Nine places, of which the first, the third and the last are hidden. */
  private static byte[] listing(String mask) {
    List<Struct> nodes =
        IntStream.range(0, 9).mapToObj(i -> new Struct().set("name", "n" + i)).toList();
    Struct hidden = new Struct().set("size", 9).set("mask", mask);
    return new Message(NODES, new Struct().set("hidden_nodes", hidden).set("nodes", nodes))
        .encode(V26_05);
  }

  private static byte[] translate(byte[] body, Release from, Release to) {
    return Plans.of(NODES, Direction.reply(from, to))
        .translate(body, new Sender(0, 0))
        .toByteArray();
  }

  private static List<String> names(byte[] body, Release release) {
    return Message.decode(NODES, release, body).body().structs("nodes").stream()
        .map(node -> node == null ? "gap" : String.valueOf(node.text("name")))
        .toList();
  }

  @Test
  void aHiddenItemIsNotOnTheWireAndDecodesAsNull() {
    byte[] body = listing("0x105");
    assertThat(new String(body, ISO_8859_1)).contains("n1", "n7").doesNotContain("n0", "n2", "n8");
    assertThat(names(body, V26_05))
        .containsExactly("gap", "n1", "gap", "n3", "n4", "n5", "n6", "n7", "gap");
    assertThat(Message.decode(NODES, V26_05, body).encode(V26_05)).isEqualTo(body);
  }

  @ParameterizedTest
  @EnumSource(Release.class)
  void everyItemKeepsItsPlace(Release client) {
    String gap = client.isAtLeast(V24_11) ? "gap" : "null";
    assertThat(names(translate(listing("0x105"), V26_05, client), client))
        .containsExactly(gap, "n1", gap, "n3", "n4", "n5", "n6", "n7", gap);
  }

  @Test
  void blanksStayBlanks() {
    byte[] older = translate(listing("0x1FD"), V26_05, V19_05);
    assertThat(names(translate(older, V19_05, V26_05), V26_05))
        .hasSize(9)
        .containsOnly("null", "n1");
  }

  @Test
  void bitsBeyondTheCountHideNothing() {
    assertThat(names(translate(listing("0xfe00"), V26_05, V22_05), V22_05))
        .hasSize(9)
        .doesNotContain("null");
  }

  @ParameterizedTest
  @CsvSource({
    "0x104, 26.05",
    "0x107, 26.05",
    "0x10z, 26.05",
    "0x104, 22.05",
    "0x107, 22.05",
    "0x10z, 22.05"
  })
  void aMaskThatBeliesTheItemsIsMalformed(String mask, String client) {
    byte[] body =
        new String(listing("0x105"), ISO_8859_1).replace("0x105", mask).getBytes(ISO_8859_1);
    assertThatThrownBy(() -> translate(body, V26_05, Release.parse(client)))
        .isInstanceOf(MalformedMessage.class);
    assertThatThrownBy(() -> Message.decode(NODES, V26_05, body))
        .isInstanceOf(MalformedMessage.class);
  }
}
