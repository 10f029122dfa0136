package org.slurmcompat.abi.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.abi.elf.Samples;

class BaselineTest {
  @TempDir Path directory;

  @Test
  void keepsTheWholeInterface() throws IOException {
    Abi abi = Samples.abi(Samples.bytes("dwarf5"));

    assertThat(read(Baseline.write(abi))).isEqualTo(abi);
    assertThat(read("\uFEFF" + Baseline.write(abi).replace("\n", "\r\n"))).isEqualTo(abi);
  }

  /** The file is as slurm-compat 0.1.0 wrote it. */
  @Test
  void versionOneOpensWhole() throws Exception {
    Abi stored = Baseline.read(Path.of(getClass().getResource("baseline-1.json").toURI()));
    Abi library = Samples.abi(Samples.bytes("dwarf5"));

    assertThat(stored.exports()).isEqualTo(library.exports());
    assertThat(stored.types()).isEqualTo(library.types());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version" : 1,    | "version" : 2,    | baseline of version 2
          slurm-compat-abi  | other             | nor a baseline
          "target" : \\d+   | "target" : 9999   | refers to a type that it lacks
          "soname" : ".*",  | ''                | nor a whole baseline
          "hidden" : false  | "hidden" : null   | nor a whole baseline
          (?s)"types".*     | ''                | nor a whole baseline
          """)
  void namesWhatIsWrongWithOne(String pattern, String replacement, String cause)
      throws IOException {
    String text = Baseline.write(Samples.abi(Samples.bytes("dwarf5")));

    assertThatIOException()
        .isThrownBy(() -> read(text.replaceAll(pattern, replacement)))
        .withMessageContaining(cause);
  }

  private Abi read(String text) throws IOException {
    return Baseline.read(Files.writeString(directory.resolve("abi.json"), text));
  }
}
