package org.slurmcompat.codecs.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.RecordLayout;
import org.slurmcompat.matrix.Release;

class TreeCodingTest {
  private static final RecordLayout RECORD =
      new Layouts(
              Map.of(
                  "x.layout",
                  """
                  record R
                    count  u8
                    limit  u16  default NO_VAL
                    items  Item[count]
                    extra  list<u8>  default null
                  record Item
                    name  str
                    if name
                      size  u8
                  """))
          .record("R", Release.V22_05);
  private static final String BYTES = "02 fffe 00000002e900 05 00000000 fffffffe".replace(" ", "");

  private static Struct decode(String hex) {
    return Decoder.decode(RECORD, HexFormat.of().parseHex(hex));
  }

  @Test
  void decodesWhatIsOnTheWire() {
    Struct tree = decode(BYTES);

    assertThat(tree.number("limit")).isEqualTo(0xfffe);
    assertThat(tree.structs("items"))
        .containsExactly(
            new Struct().set("name", "\u00e9").set("size", 5), new Struct().set("name", null));
    assertThat(tree.asMap()).containsEntry("extra", null);
  }

  @Test
  void encodesCountersAndDefaultsThatATreeLeavesOut() {
    Struct tree =
        new Struct()
            .set("items", List.of(new Struct().set("name", "\u00e9").set("size", 5), new Struct()));

    assertThat(HexFormat.of().formatHex(Encoder.encode(RECORD, tree))).isEqualTo(BYTES);
  }

  @Test
  void aFailureNamesTheFieldAndTheOffset() {
    assertThatThrownBy(() -> decode("01fffe000000027879"))
        .isInstanceOf(MalformedMessage.class)
        .hasMessage("items: name: the text at byte 3 does not end in NUL");
    assertThatThrownBy(() -> decode("00fffe7fffffff"))
        .hasMessage("extra: a count of 2147483647 before byte 7 exceeds the message");
  }

  @Test
  void printingATreeShowsNoValue() {
    assertThat(new Struct().set("script", "secret")).hasToString("Struct[script]");
  }
}
