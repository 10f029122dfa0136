package org.slurmcompat.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.conf.ClientPlugins;
import picocli.CommandLine.Option;

/** The option that names a user's own stacks of SPANK plugins. */
final class PlugstackOption {
  @Option(
      names = "--plugstacks",
      paramLabel = "DIRECTORY",
      description =
          "Holds a plugstack-RELEASE.conf with SPANK plugins built for the clients. Default: COMPAT_PLUGSTACKS, then beside slurm.conf.")
  private @Nullable Path directory;

  @Nullable Path directory() throws IOException {
    if (directory == null) {
      return ClientPlugins.directoryIn(System.getenv());
    }
    ClientPlugins.requireStacksIn(directory);
    return directory.toAbsolutePath();
  }
}
