package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slurmcompat.matrix.SlurmCommands;

/**
 * What stands behind a file with a Slurm command's name. The wrappers of {@code compat wrap} and
 * the commands that jobs find choose a way to the cluster whenever they run, so a question that is
 * about the client itself must go past them. libexec/enter reads the same markers.
 *
 * @param client Slurm's own program
 * @param isWrapped whether the file is one of ours
 * @param slurmConf the site's file, if the wrapper names one
 * @param plugstacks the user's directory of them, if the wrapper names one
 */
public record Wrapping(
    Path client, boolean isWrapped, Optional<Path> slurmConf, Optional<Path> plugstacks) {
  private static final String WRAPPERS = ".compat-wrappers";
  private static final String JOB_COMMANDS = ".compat-commands";

  /** Empty for a name that PATH lacks, and for a job's command with nothing behind it. */
  static Optional<Wrapping> of(Path program, Map<String, String> environment) throws IOException {
    String name = String.valueOf(program.getFileName());
    Optional<Path> file =
        program.getParent() == null
            ? SlurmCommands.onPath(name, environment)
            : Optional.of(program);
    boolean isOfJob =
        file.filter(one -> Files.exists(one.resolveSibling(JOB_COMMANDS))).isPresent();
    if (isOfJob) {
      file = SlurmCommands.onPath(name, Map.of("PATH", withoutJobCommands(environment)));
    }
    return file.isEmpty() ? Optional.empty() : Optional.of(unwrap(file.get(), isOfJob));
  }

  private static Wrapping unwrap(Path file, boolean isOfJob) throws IOException {
    Path real = Files.exists(file) ? file.toRealPath() : file;
    Path marker = real.resolveSibling(WRAPPERS);
    List<String> lines = Files.exists(marker) ? Files.readAllLines(marker) : List.of();
    if (lines.isEmpty()) {
      return new Wrapping(file, isOfJob, Optional.empty(), Optional.empty());
    }
    return new Wrapping(
        Path.of(lines.get(0), String.valueOf(real.getFileName())),
        true,
        lines.stream().skip(1).findFirst().map(Path::of).filter(Files::isRegularFile),
        lines.stream().skip(2).findFirst().filter(line -> !line.isEmpty()).map(Path::of));
  }

  private static String withoutJobCommands(Map<String, String> environment) {
    return Arrays.stream(environment.getOrDefault("PATH", "").split(":"))
        .filter(directory -> !Files.exists(Path.of(directory, JOB_COMMANDS)))
        .collect(Collectors.joining(":"));
  }
}
