package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.slurmcompat.matrix.StatedVersion;

/**
 * A Slurm command, and what it says to {@code --version}.
 *
 * @param answer the first line that it printed
 */
public record Client(Path program, Optional<StatedVersion> version, String answer) {
  /** Some releases read a configuration, or look for one in DNS, even for --version. */
  private static final String ANY_RELEASE_CONF = "ClusterName=none\nSlurmctldHost=localhost\n";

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
          programs.with("SLURM_CONF", conf.toString()).run(program, "--version");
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

  String name() {
    return String.valueOf(program.getFileName());
  }
}
