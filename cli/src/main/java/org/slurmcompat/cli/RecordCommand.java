package org.slurmcompat.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.recording.Recording;
import org.slurmcompat.gateway.record.Recorder;
import org.slurmcompat.matrix.SlurmVersion;
import org.slurmcompat.matrix.conf.SiteConfig;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "record",
    description = "Runs a command and records its exchange with the controller, less credentials.")
final class RecordCommand implements Callable<Integer> {
  private static final Duration TIME_TO_WRITE = Duration.ofSeconds(30);

  @Spec private CommandSpec spec;

  @Option(
      names = "--slurm-conf",
      paramLabel = "FILE",
      description = "Names the controller or gateway. Default: SLURM_CONF, then the usual places.")
  private @Nullable Path slurmConf;

  @Option(
      names = "--output",
      required = true,
      paramLabel = "FILE",
      description = "The recording to write.")
  private Path output;

  @Option(
      names = "--release",
      paramLabel = "VERSION",
      description = "The clients' version. Default: what the command, or sinfo on PATH, reports.")
  private @Nullable String release;

  @Parameters(arity = "1..*", paramLabel = "COMMAND", description = "The command and its words.")
  private List<String> command;

  @Override
  public Integer call() throws IOException, InterruptedException {
    requireWritableOutput();
    Recorder recorder =
        new Recorder(SiteConfig.load(slurmConf), clientVersion()).echoing(System.out, System.err);
    CompletableFuture<Void> done = new CompletableFuture<>();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> endCommandAndAwait(done)));
    try {
      Recording recording =
          recorder.record(
              new ProcessBuilder(command).redirectInput(ProcessBuilder.Redirect.INHERIT));
      recording.write(output);
      PrintWriter err = spec.commandLine().getErr();
      err.printf("compat: exchanges recorded in %s: %d%n", output, recording.exchanges().size());
      err.flush();
      return recording.exitCode();
    } finally {
      done.complete(null);
    }
  }

  /** Checked first, because the command may be one that must not run twice. */
  private void requireWritableOutput() throws IOException {
    Path directory = output.toAbsolutePath().getParent();
    if (Files.exists(output) && !Files.isRegularFile(output)) {
      throw new IOException("cannot write %s: it is not a regular file".formatted(output));
    }
    if (directory == null || !Files.isDirectory(directory) || !Files.isWritable(directory)) {
      throw new IOException(
          "cannot write %s: %s is no writable directory".formatted(output, directory));
    }
  }

  private SlurmVersion clientVersion() throws IOException, InterruptedException {
    if (release != null) {
      return SlurmVersion.parse(release);
    }
    return ClientSession.versionOf(command.get(0));
  }

  /** A command that hangs is worth a report, so Ctrl-C still leaves its recording. */
  private static void endCommandAndAwait(CompletableFuture<Void> done) {
    if (!done.isDone()) {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroy);
      done.completeOnTimeout(null, TIME_TO_WRITE.toSeconds(), TimeUnit.SECONDS).join();
    }
  }
}
