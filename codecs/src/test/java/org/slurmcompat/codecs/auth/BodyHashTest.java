package org.slurmcompat.codecs.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.matrix.Release.V24_11;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.matrix.Release;

class BodyHashTest {
  /** From PyCryptodome. With the type, 8188 bytes fill KangarooTwelve's first chunk exactly. */
  @ParameterizedTest
  @CsvSource({
    "K12, 0, 02a581374b3259712b63df729ca474b4fc54a907ba5cf62ba8239557b5a6531d21",
    "K12, 168, 02c8b487d82ce656b97fcad2e5a1272a74dbc99d9aec778f81d0078799f2878546",
    "K12, 8187, 0285809bb149938d3080aa2447931fa419d2b5dac4e47b792bc243677528dbf93e",
    "K12, 8188, 0209c0547e3691f7d5d17c5eac6a4b3f3e63407d442a2c076f85c8f01b29676776",
    "K12, 8189, 02136b8001b922ce9e14e216e4a1fb8a5b577dd0e44fe0ba7ec79e0bd23e1fd1b9",
    "K12, 8191, 028434d7ae9856bdbd49233d2b5ea059d377f6c4ceddd20712f8c1ad87e1e69fe5",
    "K12, 8192, 0269cdcc7bc51ae4035d6c5574b5fdbfd1899a836f8e3200f32a461c0db0fa6bb9",
    "K12, 8193, 0228601def6ea6a3f9f2d4471a92e053ca2577b1cbee4b3b5bad6e6aa1eb4f040b",
    "K12, 16379, 02c20826b6f187cb2249d5203a280adc9ea93fbdc3c6d58b140613a626d6a4381f",
    "K12, 16380, 02c1af02fb0948a179a0c11be0ac64ea004029f45dd8836c4473354a51e2f3f02e",
    "K12, 16381, 0258e25d10a8126637bc373df123e2b3b271695d2c2d566c15212d160771043866",
    "K12, 16384, 02ed745648cf6586d7f19632786c4ecba5c65911b946041680dfd79790d7cee356",
    "K12, 100000, 02276e1bca0fe268337137e46d7d15b2f7db28d62087303e2bb77e29c44b748ca8",
    "SHA3, 1000, 04297c79620f48c35b0a773d624f50028633e655864beec4f8b8c53051a952e268",
    "TYPE, 1000, 010fa3",
    "EMPTY, 1000, ''"
  })
  void givesTheSamePayloadHoweverTheBodyArrives(PayloadKind kind, int length, String expected) {
    byte[] body = new byte[length];
    for (int i = 0; i < length; i++) {
      body[i] = (byte) (i % 251);
    }
    for (ByteBuffer whole :
        List.of(ByteBuffer.wrap(body), ByteBuffer.allocateDirect(length).put(body))) {
      for (int step : new int[] {1, 167, 8192, 20_000, Integer.MAX_VALUE / 2}) {
        BodyHash hash = new BodyHash(kind, Header.of(V24_11, 4003, length));
        for (int at = 0; at < length; at += step) {
          hash.update(whole.slice(at, Math.min(step, length - at)));
        }
        assertThat(HexFormat.of().formatHex(hash.finish()))
            .as("in parts of %d", step)
            .isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "21.08, 010fa3, true",
    "21.08, 01a30f, true",
    "22.05, 010fa3, true",
    "22.05, 01a30f, false",
    "21.08, 010fa4, false"
  })
  void takesTheTypeInEitherOrderBefore2205(String release, String claimed, boolean matches) {
    BodyHash hash = new BodyHash(PayloadKind.TYPE, Header.of(Release.parse(release), 4003, 0));
    assertThat(hash.matches(HexFormat.of().parseHex(claimed))).isEqualTo(matches);
  }

  @Test
  void vouchesForNoBodyThatItHasNotSeenWhole() {
    BodyHash hash = new BodyHash(PayloadKind.EMPTY, Header.of(V24_11, 4003, 1));
    assertThatThrownBy(hash::finish).isInstanceOf(IllegalStateException.class);
  }
}
