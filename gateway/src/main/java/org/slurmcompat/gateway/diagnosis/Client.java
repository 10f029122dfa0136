package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slurmcompat.matrix.SlurmCommands;
import org.slurmcompat.matrix.StatedVersion;

/**
 * A Slurm command, and what it says to {@code --version}.
 *
 * @param program as the user runs it, which may be a wrapper
 * @param answer the first line that it printed
 */
public record Client(
    Path program, Wrapping wrapping, Optional<StatedVersion> version, String answer) {
  /** Some releases read a configuration, or look for one in DNS, even for --version. */
  private static final String ANY_RELEASE_CONF = "ClusterName=none\nSlurmctldHost=localhost\n";

  /** scrontab has no --version, and sreport's needs accounting. */
  private static final Set<String> WITHOUT_VERSION = Set.of("scrontab", "sreport");

  private static final List<String> WITH_VERSION =
      SlurmCommands.NAMES.stream().filter(name -> !WITHOUT_VERSION.contains(name)).toList();

  /**
   * Asks the program, or the one that it wraps; the version is empty if it fails.
   *
   * @throws IllegalArgumentException if it names no known release
   */
  public static Client ask(Path program, Programs programs) throws IOException {
    Wrapping wrapping =
        Wrapping.of(program, programs.environment())
            .orElseThrow(
                () -> new IOException("cannot run %s: it is not on PATH".formatted(program)));
    Path client = wrapping.client();
    if (!Files.exists(client) && wrapping.isWrapped()) {
      return new Client(program, wrapping, Optional.empty(), client + ", which it wraps, is gone");
    }
    Path informant =
        WITHOUT_VERSION.contains(String.valueOf(program.getFileName()))
            ? beside(client, WITH_VERSION).orElse(client)
            : client;
    Programs.Output output = programs.runUnder(ANY_RELEASE_CONF, informant, "--version");
    // Complaints about the configuration may come before it.
    Optional<String> last = output.text().strip().lines().reduce((earlier, later) -> later);
    return new Client(
        program,
        wrapping,
        last.filter(unused -> output.succeeded()).map(StatedVersion::parse),
        output.firstLine());
  }

  /** The first of these commands that its installation has. */
  Optional<Path> companion(List<String> names) throws IOException {
    return beside(wrapping.client(), names);
  }

  /** Guix and Nix link to an installation from a profile, which may hold others too. */
  private static Optional<Path> beside(Path client, List<String> names) throws IOException {
    Path real = Files.exists(client) ? client.toRealPath() : client;
    return names.stream().map(real::resolveSibling).filter(Files::isExecutable).findFirst();
  }

  String name() {
    return String.valueOf(program.getFileName());
  }
}
