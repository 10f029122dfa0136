package org.slurmcompat.codecs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyFileTest {
  @TempDir Path directory;

  @Test
  void keepsEveryByteWithItsLineEnd() throws IOException {
    Path file = Files.writeString(directory.resolve("key"), "secret\r\n");
    assertThat(KeyFile.read("the key", file, 8)).asString(UTF_8).isEqualTo("secret\r\n");
  }

  @Test
  void namesTheFileAndTheCause() throws IOException {
    Map.of(
            directory.resolve("absent"),
            "does not exist",
            directory,
            "cannot be read",
            Files.writeString(directory.resolve("short"), "secret"),
            "is too short: 6 bytes",
            Files.write(directory.resolve("long"), new byte[(1 << 20) + 1]),
            "is too large")
        .forEach(
            (file, cause) ->
                assertThatThrownBy(() -> KeyFile.read("the key", file, 32))
                    .isInstanceOf(IOException.class)
                    .hasMessageStartingWith("the key " + file + " " + cause)
                    .hasMessageNotContaining("secret"));
  }
}
