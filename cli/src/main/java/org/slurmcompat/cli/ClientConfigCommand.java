package org.slurmcompat.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.SlurmVersion;
import org.slurmcompat.matrix.conf.ClientConfig;
import org.slurmcompat.matrix.conf.ClientPlugins;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "client-config",
    description = "Prints a slurm.conf with which clients of one release use the gateway.")
final class ClientConfigCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private ClientOptions client;

  @Option(
      names = "--release",
      required = true,
      paramLabel = "RELEASE",
      description = "The clients' release, such as 24.11.")
  private String release;

  @Option(
      names = "--into",
      paramLabel = "DIRECTORY",
      description = "Write slurm.conf and the files that it needs here, and print its path.")
  private @Nullable Path directory;

  @Override
  public Integer call() throws IOException {
    ClientConfig config =
        client.configFor(SlurmVersion.parse(release).release(), spec.commandLine().getErr());
    PrintWriter out = spec.commandLine().getOut();
    if (directory == null) {
      out.print(config.slurmConf());
      config.files().keySet().stream().skip(1).forEach(this::warnOf);
    } else {
      requireNoSiteFile(directory.resolve(ClientConfig.SLURM_CONF));
      if (config.files().containsKey(ClientPlugins.FILE)) {
        requireNoSiteFile(directory.resolve(ClientPlugins.FILE));
      }
      out.println(config.writeInto(Files.createDirectories(directory)));
    }
    out.flush();
    return 0;
  }

  private void warnOf(String file) {
    spec.commandLine()
        .getErr()
        .printf("compat: clients need the site's %s beside this file; --into writes both%n", file);
  }

  private static void requireNoSiteFile(Path file) throws IOException {
    if (Files.exists(file) && !ClientConfig.wrote(file)) {
      throw new IOException(file + " exists and is not from compat; choose another directory");
    }
  }
}
