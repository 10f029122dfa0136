package org.slurmcompat.codecs.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.matrix.Release.V24_11;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmcompat.codecs.auth.Keys;
import org.slurmcompat.codecs.auth.PayloadKind;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.codecs.munge.Munge;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.codecs.munge.Suite;
import org.slurmcompat.codecs.recording.Recording.Exchange;

class RecordingTest {
  private static final MungeKey KEY = MungeKey.of(new byte[32]);
  private static final String MUNGE =
      Munge.encode(KEY, new Credential(1, 2, 3, 4, 5, 6, 7, "0103f0"), Suite.DEFAULT);
  private static final String JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdW4iOiJyb290In0.c2lnbmF0dXJl";

  @TempDir Path directory;

  private static byte[] frame(int type, AuthBlock auth, String body) {
    return new Frame(Header.of(V24_11, type, body.length()), auth, body.getBytes(ISO_8859_1))
        .encode();
  }

  private static Recording of(RecordedFrame request, String text) {
    return new Recording(
        "24.11.5", null, List.of("env", text), 3, text, text, List.of(new Exchange(request, null)));
  }

  static Stream<byte[]> framesWithASecret() {
    byte[] whole = frame(1008, new AuthBlock.Munge(MUNGE), "body");
    return Stream.of(
        whole,
        Arrays.copyOf(whole, whole.length - 10),
        frame(1008, new AuthBlock.Jwt("c2lnbmF0dXJl", "root"), ""),
        frame(1008, new AuthBlock.Slurm(JWT), ""),
        frame(4003, new AuthBlock.Munge(null), "SLURM_JWT=" + JWT + "\0" + MUNGE),
        frame(5040, new AuthBlock.Munge(null), "\0\0\0\rc2lnbmF0dXJl\0"));
  }

  @ParameterizedTest
  @MethodSource("framesWithASecret")
  void blanksCredentialsAndKeepsEveryLength(byte[] captured) {
    assertThat(RecordedFrame.of(captured).bytes())
        .hasSameSizeAs(captured)
        .asString(ISO_8859_1)
        .doesNotContain(MUNGE.substring(6, 20), "c2lnbmF0dXJl");
  }

  @Test
  void blanksWhatTheCommandWasGivenAndPrinted() throws IOException {
    Path file = directory.resolve("r.json");
    of(RecordedFrame.of(new byte[0]), "SLURM_JWT=" + JWT + " " + MUNGE).write(file);
    assertThat(file)
        .content()
        .contains("SLURM_JWT=AAAA")
        .doesNotContain(MUNGE.substring(6, 20), "c2lnbmF0dXJl");
  }

  @Test
  void readsWhatItWroteAndKeepsItPrivate() throws IOException {
    RecordedFrame request =
        RecordedFrame.of(frame(1008, new AuthBlock.Munge(MUNGE), ""), Keys.of(KEY)::payloadOf);
    Recording recording = of(request, "gr\u00fc\u00df\n");
    Path file = Files.writeString(directory.resolve("r.json"), "older");
    recording.write(file);

    assertThat(Recording.read(file)).isEqualTo(recording);
    assertThat(request.payload()).hasValue(new RecordedFrame.Payload(PayloadKind.TYPE, "0103f0"));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ''              | names no format
      []              | names no format
      {"format": 2}   | of format 2; this version reads format 1
      {"format": 1}   | command is missing
      {"format": 1    | is not a recording
      """)
  void saysWhyAFileIsNoRecording(String text, String cause) throws IOException {
    Path file = Files.writeString(directory.resolve("r.json"), text);
    assertThatThrownBy(() -> Recording.read(file))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll(file.toString(), cause);
  }
}
