package org.slurmcompat.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.gateway.personal.Product;
import org.slurmcompat.gateway.personal.Wrappers;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.conf.ClientPlugins;
import org.slurmcompat.matrix.conf.SiteConfig;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "wrap",
    description = {
      "Writes commands with Slurm's names that run a client's commands through a gateway.",
      "With that directory first on PATH, they work as the cluster's own do, in jobs too."
    })
final class WrapCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--into",
      required = true,
      paramLabel = "DIRECTORY",
      description = "Where to write them. The nodes must see it too.")
  private Path into;

  @Option(
      names = "--slurm-conf",
      paramLabel = "FILE",
      description =
          "The site's slurm.conf. Default: SLURM_CONF, then the usual places, when a command runs.")
  private @Nullable Path slurmConf;

  @Mixin private PlugstackOption plugstacks;

  @Parameters(
      paramLabel = "CLIENT_BIN",
      description = "The directory that holds the client's sbatch, squeue and so on.")
  private Path client;

  @Override
  public Integer call() throws IOException {
    if (slurmConf != null) {
      SiteConfig.load(slurmConf);
    }
    Path stacks = plugstacks.directory();
    List<String> names = Wrappers.write(Product.require(), client, into, slurmConf, stacks);
    warn(client.resolve(names.get(0)), stacks);
    PrintWriter out = spec.commandLine().getOut();
    out.printf(
        "Wrote %d commands. To use them:%n  export PATH=%s:$PATH%n",
        names.size(), into.toAbsolutePath().normalize());
    out.flush();
    return 0;
  }

  /** The wrappers may be written where the site's file is not, or where the client cannot run. */
  private void warn(Path command, @Nullable Path stacks) throws IOException {
    Optional<SiteConfig> site = ClientSession.siteIfKnown(slurmConf);
    if (site.isEmpty()) {
      return;
    }
    Optional<StatedVersion> version = ClientSession.statedBy(command);
    if (version.isPresent()) {
      Release release = version.get().release();
      Warnings.ofClient(
          site.get(),
          release,
          ClientPlugins.of(site.get().conf(), release, stacks),
          spec.commandLine().getErr());
    }
  }
}
