package org.slurmcompat.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.gateway.diagnosis.Client;
import org.slurmcompat.gateway.diagnosis.MungePlugin;
import org.slurmcompat.gateway.diagnosis.Programs;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmCommands;
import org.slurmcompat.matrix.SlurmVersion;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.conf.ClientConfig;
import org.slurmcompat.matrix.conf.SiteConfig;
import org.slurmcompat.matrix.rules.Finding;

/** Runs Slurm clients under a configuration that lives, in a private directory, as long as they. */
final class ClientSession implements AutoCloseable {
  private static final Duration VERSION_TIMEOUT = Duration.ofSeconds(10);

  private final Path directory;

  ClientSession() throws IOException {
    directory = Files.createTempDirectory("compat-run-");
  }

  /** The version of a client for the site that the environment names. */
  static SlurmVersion versionOf(String program) throws IOException {
    return versionOf(program, null);
  }

  /**
   * Asks the program if it is a Slurm command, and otherwise the first that PATH has.
   *
   * @throws IOException also if that client cannot sign its requests at this site
   */
  static SlurmVersion versionOf(String program, @Nullable Path slurmConf) throws IOException {
    String client =
        SlurmCommands.NAMES.contains(String.valueOf(Path.of(program).getFileName()))
            ? program
            : SlurmCommands.onPath(System.getenv()).stream()
                .findFirst()
                .orElseThrow(() -> new IOException("no Slurm command on PATH; give --release"))
                .toString();
    Programs programs = new Programs(System.getenv(), VERSION_TIMEOUT);
    Client asked = Client.ask(Path.of(client), programs);
    Optional<Finding> lack = MungePlugin.lacking(asked, siteIfKnown(slurmConf), programs);
    if (lack.isPresent()) {
      throw new IOException(
          "%s: %s. %s".formatted(lack.get().subject(), lack.get().message(), lack.get().remedy()));
    }
    return asked
        .version()
        .map(stated -> new SlurmVersion(stated.release(), stated.maintenance().orElse(0)))
        .orElseThrow(
            () ->
                new IOException(
                    "'%s --version' failed (%s); give --release"
                        .formatted(client, asked.answer())));
  }

  /** Empty if the command fails, or names no known release. */
  static Optional<StatedVersion> statedBy(Path command) throws IOException {
    try {
      return Client.ask(command.toAbsolutePath(), new Programs(System.getenv(), VERSION_TIMEOUT))
          .version();
    } catch (IllegalArgumentException reportedWhenItRuns) {
      return Optional.empty();
    }
  }

  /** False for a program that is no Slurm command of this release, which says nothing of it. */
  static boolean knowsOnlyMunge(String program, Release release) throws IOException {
    if (!SlurmCommands.NAMES.contains(String.valueOf(Path.of(program).getFileName()))) {
      return false;
    }
    Programs programs = new Programs(System.getenv(), VERSION_TIMEOUT);
    Client client = Client.ask(Path.of(program), programs);
    return client.version().filter(own -> own.release() == release).isPresent()
        && MungePlugin.isAllThatItHas(client, programs);
  }

  static Optional<SiteConfig> siteIfKnown(@Nullable Path slurmConf) {
    try {
      return Optional.of(SiteConfig.load(slurmConf));
    } catch (IOException | IllegalArgumentException reportedByWhoeverNeedsIt) {
      return Optional.empty();
    }
  }

  /** Runs the command on this process's terminal, and returns its exit code. */
  int run(List<String> command, ClientConfig config) throws IOException, InterruptedException {
    Process process = under(config.writeInto(directory), command).inheritIO().start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> outlive(process)));
    return process.waitFor();
  }

  @Override
  public synchronized void close() throws IOException {
    if (Files.exists(directory)) {
      try (Stream<Path> files = Files.list(directory)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(directory);
    }
  }

  /**
   * Stays until the command ends when a signal arrives. Ctrl-C has reached it from the terminal,
   * and srun survives the first; any other signal is passed on as SIGTERM.
   */
  private void outlive(Process process) {
    if (!process.isAlive() && !Files.exists(directory)) {
      return;
    }
    // The name of the handler's thread is the only supported trace of which signal came.
    if (Thread.getAllStackTraces().keySet().stream()
        .noneMatch(thread -> thread.getName().equals("SIGINT handler"))) {
      process.destroy();
    }
    int exitCode = process.onExit().join().exitValue();
    try {
      close();
    } catch (IOException e) {
      System.err.println("compat: cannot remove " + directory);
    }
    Runtime.getRuntime().halt(exitCode);
  }

  private static ProcessBuilder under(Path conf, List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("SLURM_CONF", conf.toString());
    builder.environment().remove("SLURM_CONF_SERVER");
    return builder;
  }
}
