package org.slurmcompat.gateway.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;

/** One output stream of a process: shown as it comes, and kept. */
final class Output {
  private static final int MAX_BYTES = 64 << 20;

  private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
  private final Thread reader;

  private Output(InputStream stream, PrintStream echo) {
    reader = Relay.daemon(() -> copy(stream, echo));
  }

  static Output of(InputStream stream, PrintStream echo) {
    Output output = new Output(stream, echo);
    output.reader.start();
    return output;
  }

  /** Waits for the end of the stream, and gives its first 64 MiB. */
  String text() throws InterruptedException {
    reader.join();
    return kept.toString(UTF_8);
  }

  private void copy(InputStream stream, PrintStream echo) {
    byte[] buffer = new byte[8192];
    try (stream) {
      for (int count; (count = stream.read(buffer)) >= 0; ) {
        kept.write(buffer, 0, Math.min(count, MAX_BYTES - kept.size()));
        echo.write(buffer, 0, count);
        echo.flush();
      }
    } catch (IOException closedByDestroy) {
      // What was printed until then is kept.
    }
  }
}
