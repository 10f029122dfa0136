package org.slurmcompat.gateway.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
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

  Programs longerBy(Duration more) {
    return new Programs(environment, timeout.plus(more));
  }

  /** Runs a Slurm command with this text as its slurm.conf. */
  Output runUnder(String conf, Path program, String... arguments) throws IOException {
    Path file = Files.createTempFile("compat-probe-", ".conf");
    try {
      return with("SLURM_CONF", Files.writeString(file, conf).toString()).run(program, arguments);
    } finally {
      Files.delete(file);
    }
  }

  Output run(Path program, String... arguments) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(Stream.of(program.toString()), Stream.of(arguments)).toList());
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.redirectErrorStream(true).start();
    try {
      return Deadline.run(timeout, () -> outputOf(process));
    } catch (SocketTimeoutException late) {
      return new Output(false, String.valueOf(late.getMessage()));
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.toHandle().destroyForcibly();
    }
  }

  private static Output outputOf(Process process) throws IOException, InterruptedException {
    process.getOutputStream().close();
    try (InputStream out = process.getInputStream()) {
      String text = new String(out.readNBytes(MAX_OUTPUT_BYTES), UTF_8);
      return new Output(process.waitFor() == 0, text);
    }
  }
}
