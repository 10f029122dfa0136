package org.slurmcompat.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.gateway.personal.Product;
import org.slurmcompat.gateway.personal.Wrappers;
import org.slurmcompat.matrix.conf.SiteConfig;
import picocli.CommandLine.Command;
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

  @Parameters(
      paramLabel = "CLIENT_BIN",
      description = "The directory that holds the client's sbatch, squeue and so on.")
  private Path client;

  @Override
  public Integer call() throws IOException {
    if (slurmConf != null) {
      SiteConfig.load(slurmConf);
    }
    List<String> names = Wrappers.write(Product.require(), client, into, slurmConf);
    PrintWriter out = spec.commandLine().getOut();
    out.printf(
        "Wrote %d commands. To use them:%n  export PATH=%s:$PATH%n",
        names.size(), into.toAbsolutePath().normalize());
    out.flush();
    return 0;
  }
}
