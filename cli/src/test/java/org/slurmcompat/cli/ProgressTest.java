package org.slurmcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressTest {
  @Test
  void aShortScanIsSilent() {
    assertThat(scan(true, 1)).isEmpty();
  }

  @Test
  void aLogGetsALineEveryTenSeconds() {
    assertThat(scan(false, 15)).isEqualTo("2,001 files scanned\n12,001 files scanned\n");
  }

  @Test
  void aTerminalGetsOneLineThatIsClearedAtTheEnd() {
    assertThat(scan(true, 3))
        .contains("2,801 files scanned")
        .doesNotContain("\n")
        .endsWith("\r\033[K");
  }

  /** Scans a file each millisecond. */
  private static String scan(boolean terminal, int seconds) {
    StringWriter err = new StringWriter();
    AtomicLong files = new AtomicLong();
    try (Progress progress =
        new Progress(new PrintWriter(err), terminal, () -> files.get() * 1_000_000)) {
      while (files.get() < seconds * 1000L) {
        progress.accept(files.incrementAndGet());
      }
    }
    return err.toString();
  }
}
