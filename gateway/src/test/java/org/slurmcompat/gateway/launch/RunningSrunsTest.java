package org.slurmcompat.gateway.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.codecs.auth.ThisProcess;

class RunningSrunsTest {
  private final Namesakes shells = new Namesakes();

  @AfterEach
  void endThem() {
    shells.close();
  }

  private static Optional<List<String>> ownWords(long pid) {
    return RunningSruns.wordsOf(pid, ThisProcess.UID).join();
  }

  @ParameterizedTest
  @ValueSource(strings = {"srun", "/opt/slurm/bin/srun"})
  void theCallersSrunIsRead(String name) throws IOException {
    assertThat(ownWords(shells.start(name, "-N1")))
        .contains(List.of(name, "-c", "echo; read", "-N1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/pack/lib/ld.so", "/lib64/ld-linux-x86-64.so.2"})
  void soIsOneThatALoaderStarts(String loader) throws IOException {
    assertThat(ownWords(shells.start(loader, "/pack/bin/srun")))
        .contains(List.of("/pack/bin/srun"));
  }

  @Test
  void anotherProgramThatNamesSrunIsNot() throws IOException {
    assertThat(ownWords(shells.start("strace", "srun"))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mysql", "not-srun", "", "/pack/lib/ld.so"})
  void anotherProgramIsNot(String name) throws IOException {
    assertThat(ownWords(shells.start(name, "-N1"))).isEmpty();
  }

  @Test
  void norIsTheSrunOfAnotherUser() throws IOException {
    assertThat(RunningSruns.wordsOf(shells.start("srun", "-N1"), ThisProcess.UID + 1).join())
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 0xffffffffL})
  void aNumberWithoutAProcessGivesNothing(long pid) {
    assertThat(ownWords(pid)).isEmpty();
  }

  @Test
  void onlyTheStartOfALongLineIsRead() throws IOException {
    List<String> words = ownWords(shells.start("srun", "x".repeat(100_000))).orElseThrow();

    assertThat(String.join(" ", words)).hasSize(RunningSruns.MAX_BYTES);
  }
}
