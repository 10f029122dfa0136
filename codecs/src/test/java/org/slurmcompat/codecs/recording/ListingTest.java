package org.slurmcompat.codecs.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.matrix.Release.V22_05;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.recording.Recording.Exchange;

class ListingTest {
  private static final Layouts LAYOUTS =
      new Layouts(
          Map.of(
              "test",
              """
          table MessageType
            value ASK     1
            value UNKNOWN 2
          table Colour
            flag RED  0x1
            flag BLUE 0x2
          record Item
            name  str
          record Ask
            colour  u16 as Colour
            limit   u32
            when    time
            weight  double
            blob    bytes
            none    array<u8>
            items   array<Item>
          request ASK Ask reads
          """));
  private static final String START =
      "0007 fffffffe 0000000000000e10 4136e36000000000 00000001 ff 00000000";

  private final StringWriter out = new StringWriter();

  private static RecordedFrame frame(int type, String hex) {
    byte[] body = HexFormat.of().parseHex(hex.replace(" ", ""));
    return RecordedFrame.of(
        new Frame(Header.of(V22_05, type, body.length), new AuthBlock.Munge("x"), body).encode());
  }

  private boolean print(RecordedFrame request) {
    Recording recording =
        new Recording(
            "22.05.8",
            null,
            List.of("ask", "-v"),
            1,
            "a\u001b[2J\nb\n",
            "",
            List.of(new Exchange(request, null)));
    return Listing.print(recording, LAYOUTS, new PrintWriter(out));
  }

  @Test
  void printsEachFieldAndNoControlCharacter() {
    assertThat(print(frame(1, START + "00000002 00000000 00000006 220a1bc3bc00"))).isTrue();
    assertThat(out.toString())
        .isEqualTo(
            """
        command: ask -v
        client: 22.05.8
        controller: not recorded
        exit code: 1
        stdout: a\\u001b[2J
        stdout: b

        request 1: ASK (1) of Slurm 22.05, flags 0x0, auth/munge, body of 49 bytes
          colour = 7 (RED, BLUE, 0x4)
          limit = NO_VAL
          when = 3600 (1970-01-01T01:00:00Z)
          weight = 1.5
          blob = 0xff
          none = empty
          items[0]
            name = null
          items[1]
            name = "\\"\\n\\u001b\u00fc"

        reply 1: none, the connection was closed
        """);
  }

  @Test
  void namesTheFieldAndTheByteAtWhichDecodingFails() {
    assertThat(print(frame(1, START + "00000002 00000002 6100 00000009 62"))).isFalse();
    assertThat(out.toString())
        .contains(
            """
          items[0]
            name = "a"
          items[1]
          cannot decode: items: name: the message ends inside the value at byte 41
        """);
  }

  @Test
  void saysWhatElseItCannotRead() {
    assertThat(print(frame(1, START + "00000000 00"))).isFalse();
    assertThat(print(frame(2, ""))).isFalse();
    assertThat(print(RecordedFrame.of(new byte[] {0, 0, 0, 9, 1, 0}))).isFalse();
    assertThat(out.toString())
        .containsSubsequence(
            "the fields end at byte 35",
            "UNKNOWN (2)",
            "has no layout",
            "belongs to no Slurm release");
  }
}
