package org.slurmcompat.codecs.frame;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.matrix.Release.V20_02;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.matrix.Release;

class FrameTest {
  private static final String MUNGE_BLOCK = "00000065 00000003 787900";
  private static final Sample PLAIN =
      new Sample("2600 0000 07d3 00000002 0000 0000 0000 " + MUNGE_BLOCK + " beef");

  /** What follows the length field, in hexadecimal. */
  private record Sample(String hex) {
    byte[] bytes() {
      byte[] rest = HexFormat.of().parseHex(hex.replace(" ", ""));
      return ByteBuffer.allocate(4 + rest.length).putInt(rest.length).put(rest).array();
    }

    Frame decode() {
      Frame frame = Frame.decode(bytes());
      assertThat(frame.encode()).isEqualTo(bytes());
      return frame;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "19.05, 2200 0000 0000 07d3 00000002 0000 0000 00000000 0000",
    "20.02, 2300 0000 0000 07d3 00000002 0000 0000 00000000 0000",
    "20.11, 2400 0000 0000 07d3 00000002 0000 0000 0000",
    "21.08, 2500 0000 0000 07d3 00000002 0000 0000 0000",
    "22.05, 2600 0000 07d3 00000002 0000 0000 0000",
    "26.05, 2d00 0000 07d3 00000002 0000 0000 0000"
  })
  void readsAndWritesTheHeaderOfEachEra(String release, String header) {
    Frame frame = new Sample(header + MUNGE_BLOCK + "beef").decode();
    assertThat(frame.header()).isEqualTo(Header.of(Release.parse(release), 2003, 2));
    assertThat(frame.auth()).isEqualTo(new AuthBlock.Munge("xy"));
    assertThat(frame.body()).containsExactly(0xbe, 0xef);
  }

  @ParameterizedTest
  @CsvSource({
    "2300 0000 0000 03f0 00000000 0000 0000 0a4d0002 1aa1, 10.77.0.2",
    "2400 0000 0000 03f0 00000000 0000 0000 0002 02004d0a a11a, 10.77.0.2",
    "2600 0000 03f0 00000000 0000 0000 000a 00000010 fd770000000000000000000000000002 a11a, fd77::2"
  })
  void readsTheOrigin(String header, String address) {
    assertThat(new Sample(header + MUNGE_BLOCK).decode().header().origin())
        .isEqualTo(new InetSocketAddress(address, 6817));
  }

  @Test
  void cannotWriteAnIpv6OriginForAReleaseWithoutIpv6() {
    Header header =
        new Header(V20_02, 0, 0, 1008, 0, null, List.of(), new InetSocketAddress("2001:db8::1", 1));
    assertThatThrownBy(() -> new FrameHead(header, new AuthBlock.Munge("x")).encode())
        .isInstanceOf(MalformedMessage.class);
  }

  @ParameterizedTest
  @CsvSource({
    "2700 0080, '', , 0",
    "2800 0000, '', , 0",
    "2800 0080, 00000002 6100, a, 0",
    "2a00 0080, 00000002 6100 0003, a, 3"
  })
  void readsAForwardList(String start, String later, String addresses, int depth) {
    String forward = "0002 00000003 6e3100 00002710 0010" + later;
    assertThat(
            new Sample(start + "1771 00000000" + forward + "0000 0000" + MUNGE_BLOCK)
                .decode()
                .header()
                .forward())
        .isEqualTo(new Header.Forward(2, "n1", 10_000, 16, addresses, depth));
  }

  @Test
  void readsTheAnswersOfForwardedNodes() {
    String answers = "0002 00000000 1f41 00000003 6e3100 000007e1 000003e9 2329 00000003 6e3200";
    assertThat(
            new Sample("2600 0000 1f41 00000000 0000" + answers + "0000" + MUNGE_BLOCK)
                .decode()
                .header()
                .returned())
        .containsExactly(
            new Header.Returned(0, 8001, "n1", 2017), new Header.Returned(1001, 9001, "n2", 0));
  }

  static Stream<Arguments> authBlocks() {
    return Stream.of(
        Arguments.of(
            "00000064 000003e9 000003ea 00000002 6800", new AuthBlock.None(1001, 1002, "h")),
        Arguments.of("00000065 00000000", new AuthBlock.Munge(null)),
        Arguments.of("00000066 00000002 7400 00000002 7500", new AuthBlock.Jwt("t", "u")),
        Arguments.of("00000067 00000002 7400", new AuthBlock.Slurm("t")));
  }

  @ParameterizedTest
  @MethodSource("authBlocks")
  void readsEachPlugin(String block, AuthBlock expected) {
    assertThat(new Sample("2a00 0000 03f0 00000000 0000 0000 0000" + block).decode().auth())
        .isEqualTo(expected);
  }

  @Test
  void theFlagForNoAuthBlockCountsFrom2302() {
    assertThat(new Sample("2700 0040 1f41 00000000 0000 0000 0000").decode().auth())
        .isEqualTo(AuthBlock.ABSENT);
    assertThatThrownBy(() -> new Sample("2600 0040 1f41 00000000 0000 0000 0000").decode())
        .isInstanceOf(MalformedMessage.class);
  }

  @Test
  void aStepGrantedForAnOlderNodeMayLackItToo() {
    assertThat(new Sample("2600 0040 138a 00000000 0000 0000 0000").decode().auth())
        .isEqualTo(AuthBlock.ABSENT);
  }

  @Test
  void asksForMoreUntilTheHeadIsWhole() {
    byte[] bytes = PLAIN.bytes();
    int headLength = bytes.length - 2;
    for (int length = 0; length <= bytes.length; length++) {
      ByteBuffer start = ByteBuffer.wrap(bytes, 0, length);
      assertThat(FrameHead.parse(start).isPresent()).isEqualTo(length >= headLength);
      assertThat(start.position()).isEqualTo(length >= headLength ? headLength : 0);
    }
  }

  @Test
  void refusesAFrameThatIsCutOrRunsOn() {
    byte[] bytes = PLAIN.bytes();
    IntStream.rangeClosed(0, bytes.length + 1)
        .filter(length -> length != bytes.length)
        .forEach(
            length ->
                assertThatThrownBy(() -> Frame.decode(Arrays.copyOf(bytes, length)))
                    .isInstanceOf(MalformedMessage.class));
  }

  @ParameterizedTest
  @CsvSource({
    "40000001, above Slurm's limit",
    "ffffffff, above Slurm's limit",
    "00000000, past the end of the frame",
    "00000100 2100, belongs to no Slurm release",
    "00000100 2e00, belongs to no Slurm release",
    "00000100 2601, belongs to no Slurm release",
    "00000100 2600 0000 07d3 00000000 0000 0000 0001, unknown address family",
    "00000100 2600 0000 07d3 00000000 0000 0000 000a 00000001 00 0000, IPv6 address of 1 bytes",
    "00000100 2600 0000 07d3 00000000 0000 ffff 00000000 07d4, not supported",
    "00000100 2600 0000 07d3 00000000 0000 0000 0000 00000068, unknown auth plugin",
    "00000100 2600 0000 07d3 00000000 0000 0000 0000 00000065 ffffffff, past the end of the frame",
    "10000000 2600 0000 07d3 00000000 0000 0000 0000 00000065 00010000, limit of 64 KiB",
    "00000100 2600 0000 07d3 00000000 0000 0000 0000 00000065 00000001 78, lacks its final NUL",
    "00000100 2600 0000 07d3 00000000 0000 0000 0000 00000065 00000000, announces a body of 0 bytes",
    "00000100 2600 0000 07d3 ffffffff 0000 0000 0000 00000065 00000000, announces a body of 4294967295"
  })
  void refusesWithoutWaitingForTheRest(String firstBytes, String cause) {
    ByteBuffer start = ByteBuffer.wrap(HexFormat.of().parseHex(firstBytes.replace(" ", "")));
    assertThatThrownBy(() -> FrameHead.parse(start))
        .isInstanceOf(MalformedMessage.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @EnumSource(Release.class)
  void neverShowsACredential(Release release) {
    Header.Forward forward = new Header.Forward(1, "n1", 1, 1, "secret", 1);
    Header header = new Header(release, 0, 0, 1008, 6, forward, List.of(), null);
    for (AuthBlock block :
        List.of(
            new AuthBlock.Munge("secret"),
            new AuthBlock.Jwt("secret", "u"),
            new AuthBlock.Slurm("secret"))) {
      assertThat(new Frame(header, block, "secret".getBytes(UTF_8)).toString())
          .doesNotContain("secret");
    }
  }
}
