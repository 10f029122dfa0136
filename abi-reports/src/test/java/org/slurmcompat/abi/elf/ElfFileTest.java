package org.slurmcompat.abi.elf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slurmcompat.abi.model.Abi;
import org.slurmcompat.abi.model.CType;
import org.slurmcompat.abi.scan.Binary;

class ElfFileTest {
  private static final int SECTION_TABLE_OFFSET = 40;

  static List<String> samples() {
    return Samples.ALL;
  }

  @ParameterizedTest
  @MethodSource("samples")
  void readsLinkageAndStamp(String sample) throws IOException {
    Binary binary = binary(Samples.bytes(sample));

    assertThat(binary.linkage())
        .isEqualTo(
            new Linkage(
                sample.equals("narrow") ? "x86-32" : "x86-64",
                "libsample.so.1",
                List.of("libbase.so.1"),
                List.of(),
                List.of("$ORIGIN/../lib", "/opt/lib"),
                Set.of("V1", "V2"),
                Map.of("libbase.so.1", Set.of("BASE"))));
    assertThat(binary.imports()).containsExactly("slurm_load_jobs");
    assertThat(binary.stamp().orElseThrow()).hasToString("23.02.5");
  }

  @ParameterizedTest
  @MethodSource("samples")
  void readsTypes(String sample) throws IOException {
    Abi abi = Samples.abi(Samples.bytes(sample));

    assertThat(abi.exports())
        .map(export -> export.label() + ": " + abi.spell(export.type()))
        .contains("last@V2: int", "limits@V2: int[4]", "plugin_version@V2: const unsigned int");
    CType job =
        abi.types().stream().filter(it -> it.name().equals("job")).findFirst().orElseThrow();
    assertThat(job.members())
        .map(field -> field.name() + "@" + field.value())
        .startsWith("held@0", "tries@1", "state@32", "id@64", "cost@64", "next@128");
  }

  @Test
  void needsNoSectionHeaders() throws IOException {
    byte[] stripped = Samples.bytes("dwarf5");
    ByteBuffer.wrap(stripped).putLong(SECTION_TABLE_OFFSET, 0);

    assertThat(binary(stripped)).isEqualTo(binary(Samples.bytes("dwarf5")));
    assertThat(Samples.abi(stripped).exports()).hasSize(6);
  }

  @Test
  void aFileCutAnywhereIsCalledTruncated() {
    byte[] whole = Samples.bytes("dwarf5");
    for (int length = 4; length < whole.length; length += 7) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatIOException()
          .isThrownBy(() -> Samples.abi(cut))
          .withMessageStartingWith("sample is truncated");
    }
  }

  @Test
  void aSectionThatClaimsToInflateBeyondTheLimitIsRefused() throws IOException {
    byte[] bomb = Samples.bytes("zlib");
    try (ElfFile file = ElfFile.open(Samples.file(bomb))) {
      file.sections().stream()
          .filter(section -> section.name().equals(".debug_info"))
          .forEach(section -> bomb[(int) section.offset() + 13] = 1);
    }

    assertThatIOException().isThrownBy(() -> Samples.abi(bomb)).withMessageContaining("1 GiB");
  }

  private static Binary binary(byte[] content) throws IOException {
    try (ElfFile file = ElfFile.open(Samples.file(content))) {
      return Binary.read(file).orElseThrow();
    }
  }
}
