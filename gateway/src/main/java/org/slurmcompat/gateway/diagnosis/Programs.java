package org.slurmcompat.gateway.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs short commands, none for longer than the timeout. */
public record Programs(Map<String, String> environment, Duration timeout) {
  private static final int MAX_OUTPUT_BYTES = 1 << 20;

  /** What a command printed, both streams together. */
  record Output(boolean succeeded, String text) {
    /** The line that most likely names the cause. */
    String firstLine() {
      String line = text.strip().lines().findFirst().orElse("no output");
      return line.length() > 200 ? line.substring(0, 200) + "..." : line;
    }
  }

  Programs with(String variable, String value) {
    Map<String, String> more = new HashMap<>(environment);
    more.put(variable, value);
    return new Programs(more, timeout);
  }

  Output run(Path program, String... arguments) throws IOException {
    return run(program, List.of(arguments), new byte[0]);
  }

  Output run(Path program, List<String> arguments, byte[] input) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(Stream.of(program.toString()), arguments.stream()).toList());
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.redirectErrorStream(true).start();
    try {
      return Deadline.run(timeout, () -> converse(process, input));
    } catch (SocketTimeoutException late) {
      return new Output(false, String.valueOf(late.getMessage()));
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.toHandle().destroyForcibly();
    }
  }

  private static Output converse(Process process, byte[] input)
      throws IOException, InterruptedException {
    try (OutputStream in = process.getOutputStream()) {
      in.write(input);
    } catch (IOException endedEarly) {
      // Its output and exit code say why.
    }
    try (InputStream out = process.getInputStream()) {
      String text = new String(out.readNBytes(MAX_OUTPUT_BYTES), UTF_8);
      return new Output(process.waitFor() == 0, text);
    }
  }
}
