package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.slurmcompat.matrix.SlurmCommands;
import org.slurmcompat.matrix.StatedVersion;

/**
 * A Slurm command, and what it says to {@code --version}.
 *
 * @param answer the first line that it printed
 */
public record Client(Path program, Optional<StatedVersion> version, String answer) {
  /** Some releases read a configuration, or look for one in DNS, even for --version. */
  private static final String ANY_RELEASE_CONF = "ClusterName=none\nSlurmctldHost=localhost\n";

  /** scrontab has no --version, and sreport's needs accounting. */
  private static final Set<String> WITHOUT_VERSION = Set.of("scrontab", "sreport");

  /**
   * Asks the program; the version is empty if it fails.
   *
   * @throws IllegalArgumentException if it names no known release
   */
  public static Client ask(Path program, Programs programs) throws IOException {
    Path conf = Files.createTempFile("compat-version-", ".conf");
    try {
      Files.writeString(conf, ANY_RELEASE_CONF);
      Programs.Output output =
          programs
              .with("SLURM_CONF", conf.toString())
              .run(informant(program, programs), "--version");
      // Complaints about the configuration may come before it.
      Optional<String> last = output.text().strip().lines().reduce((earlier, later) -> later);
      return new Client(
          program,
          last.filter(unused -> output.succeeded()).map(StatedVersion::parse),
          output.firstLine());
    } finally {
      Files.delete(conf);
    }
  }

  /** The program itself or, if it cannot tell its version, a command installed beside it. */
  private static Path informant(Path program, Programs programs) throws IOException {
    if (!WITHOUT_VERSION.contains(String.valueOf(program.getFileName()))) {
      return program;
    }
    Path installed =
        program.getParent() == null
            ? SlurmCommands.onPath(program.toString(), programs.environment()).orElse(program)
            : program;
    Path real = Files.exists(installed) ? installed.toRealPath() : installed;
    return SlurmCommands.NAMES.stream()
        .filter(name -> !WITHOUT_VERSION.contains(name))
        .map(real::resolveSibling)
        .filter(Files::isExecutable)
        .findFirst()
        .orElse(program);
  }

  String name() {
    return String.valueOf(program.getFileName());
  }
}
