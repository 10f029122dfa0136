package org.slurmcompat.codecs.munge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MungeTest {
  private static final MungeKey KEY = MungeKey.of("k".repeat(32).getBytes(UTF_8));
  private static final Credential CREDENTIAL =
      new Credential(
          0x0a4d000a,
          1_800_000_000,
          300,
          1001,
          0xfffffffeL,
          64030,
          Credential.ANY,
          "ab".repeat(200));

  static Stream<Suite> suites() {
    return Stream.of(MungeCipher.values())
        .flatMap(
            cipher ->
                Stream.of(MungeMac.values())
                    .flatMap(
                        mac ->
                            Stream.of(MungeZip.values()).map(zip -> new Suite(cipher, mac, zip))))
        .filter(Suite::isUsable);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "from-munged.csv")
  void opensWhatMungedMade(MungeCipher cipher, MungeMac mac, MungeZip zip, String key, String text)
      throws InvalidCredential {
    Munge.Decoded decoded = Munge.decode(MungeKey.of(key.getBytes(UTF_8)), text);
    assertThat(decoded.suite()).isEqualTo(new Suite(cipher, mac, zip));
    assertThat(decoded.credential())
        .extracting(
            Credential::origin,
            Credential::ttl,
            Credential::uid,
            Credential::restrictedUid,
            Credential::restrictedGid)
        .containsExactly(0x0a4d000a, 77L, 1001L, 4242L, 4343L);
    assertThat(new String(decoded.credential().payload(), UTF_8)).isEqualTo("0".repeat(200));
  }

  @ParameterizedTest
  @MethodSource("suites")
  void opensWhatItMadeUnderThatKeyAlone(Suite suite) throws InvalidCredential {
    String text = Munge.encode(KEY, CREDENTIAL, suite);
    assertThat(Munge.decode(KEY, text + "\n").credential()).isEqualTo(CREDENTIAL);
    assertThat(Munge.decode(KEY, text).suite()).isEqualTo(suite);
    assertThatThrownBy(() -> Munge.decode(MungeKey.of(new byte[32]), text))
        .hasMessageContaining("another key");
  }

  @ParameterizedTest
  @EnumSource(MungeCipher.class)
  void refusesEveryAlteredByteAndEveryCut(MungeCipher cipher) {
    byte[] whole =
        unarmored(Munge.encode(KEY, CREDENTIAL, new Suite(cipher, MungeMac.SHA256, MungeZip.ZLIB)));
    for (int at = 0; at < whole.length; at++) {
      byte[] altered = whole.clone();
      altered[at] ^= (byte) (1 << at % 8);
      for (byte[] bad : List.of(altered, Arrays.copyOf(whole, at))) {
        assertThatThrownBy(() -> Munge.decode(KEY, armored(bad)))
            .isInstanceOf(InvalidCredential.class);
      }
    }
  }

  @Test
  void badPaddingGetsTheAnswerOfABadMac() {
    byte[] whole = unarmored(Munge.encode(KEY, CREDENTIAL, Suite.DEFAULT));
    for (int change = 1; change < 256; change++) {
      byte[] altered = whole.clone();
      altered[altered.length - 17] ^= (byte) change;
      assertThatThrownBy(() -> Munge.decode(KEY, armored(altered)))
          .hasMessage("the credential was made with another key, or was altered");
    }
  }

  @Test
  void theIdOfAReplayIsThatOfTheBytesAndNotOfTheirSpelling() throws InvalidCredential {
    String text = Munge.encode(KEY, CREDENTIAL, Suite.DEFAULT);
    UUID id = Munge.decode(KEY, text).id();
    assertThat(Munge.decode(KEY, " " + text.replace("=", "")).id()).isEqualTo(id);
    assertThat(Munge.decode(KEY, Munge.encode(KEY, CREDENTIAL, Suite.DEFAULT)).id())
        .isNotEqualTo(id);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "MUNGE:",
        "MUNGE::",
        "munge:AwQFAAA=:",
        "MUNGE:AwQFAAA=",
        "MUNGE:*:",
        "MUNGE:AgQFAAA=:",
        "MUNGE:AwUCAAA=:"
      })
  void refusesOtherText(String text) {
    assertThatThrownBy(() -> Munge.decode(KEY, text)).isInstanceOf(InvalidCredential.class);
  }

  @Test
  void leavesOutCompressionThatSavesNothing() throws InvalidCredential {
    Credential small = new Credential(1, 2, 3, 4, 5, 6, 7, "");
    String text =
        Munge.encode(KEY, small, new Suite(MungeCipher.AES128, MungeMac.SHA256, MungeZip.BZLIB));
    assertThat(Munge.decode(KEY, text).suite()).isEqualTo(Suite.DEFAULT);
  }

  @Test
  void doesNotCutAUidDownToRoot() {
    Credential huge = new Credential(1, 2, 3, 1L << 32, 5, 6, 7, "");
    assertThatThrownBy(() -> Munge.encode(KEY, huge, Suite.DEFAULT))
        .hasMessageContaining("does not fit");
  }

  @ParameterizedTest
  @EnumSource(names = {"ZLIB", "BZLIB"})
  void refusesACompressionBomb(MungeZip zip) {
    byte[] bomb = zip.compress(new byte[4 << 20]);
    assertThatThrownBy(() -> Munge.decode(KEY, signed(KEY, zip, bomb)))
        .hasMessageContaining("expands to more than");

    ByteBuffer.wrap(bomb).putInt(4, 100);
    assertThatThrownBy(() -> Munge.decode(KEY, signed(KEY, zip, bomb)))
        .hasMessageContaining("belies its heading");
  }

  @ParameterizedTest
  @EnumSource(names = {"ZLIB", "BZLIB"})
  void expandsNothingThatIsNotSigned(MungeZip zip) {
    String text = signed(MungeKey.of(new byte[32]), zip, zip.compress(new byte[2 << 20]));
    assertThatThrownBy(() -> Munge.decode(KEY, text)).hasMessageContaining("another key");
  }

  @ParameterizedTest
  @EnumSource(names = {"ZLIB", "BZLIB"})
  void refusesDamagedCompressedData(MungeZip zip) {
    byte[] packed = zip.compress(CREDENTIAL.pack(new byte[Credential.SALT_BYTES]));
    for (int length : new int[] {0, 7, 8, packed.length / 2}) {
      assertThatThrownBy(() -> Munge.decode(KEY, signed(KEY, zip, Arrays.copyOf(packed, length))))
          .isInstanceOf(InvalidCredential.class);
    }
  }

  @Test
  void refusesContentsThatAreCutOrRunOn() {
    byte[] inner = CREDENTIAL.pack(new byte[Credential.SALT_BYTES]);
    IntStream.rangeClosed(0, inner.length + 1)
        .filter(length -> length != inner.length)
        .mapToObj(length -> signed(KEY, MungeZip.NONE, Arrays.copyOf(inner, length)))
        .forEach(
            text ->
                assertThatThrownBy(() -> Munge.decode(KEY, text))
                    .isInstanceOf(InvalidCredential.class));
  }

  /** Any contents at all under a right MAC, as only a holder of the key could make them. */
  static String signed(MungeKey key, MungeZip zip, byte[] inner) {
    byte[] outer = {3, (byte) MungeCipher.NONE.id, (byte) MungeMac.SHA256.id, (byte) zip.id, 0};
    byte[] mac = MungeMac.SHA256.of(key.macSubkey, outer, inner);
    return armored(
        ByteBuffer.allocate(outer.length + mac.length + inner.length)
            .put(outer)
            .put(mac)
            .put(inner)
            .array());
  }

  private static byte[] unarmored(String text) {
    return Base64.getDecoder().decode(text.substring("MUNGE:".length(), text.length() - 1));
  }

  static String armored(byte[] whole) {
    return "MUNGE:" + Base64.getEncoder().encodeToString(whole) + ":";
  }
}
