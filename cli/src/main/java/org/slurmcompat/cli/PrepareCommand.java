package org.slurmcompat.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.gateway.personal.Preparation;
import org.slurmcompat.gateway.personal.Product;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "prepare",
    hidden = true,
    description = "Chooses a client's way to the cluster, for libexec/enter.")
final class PrepareCommand implements Callable<Integer>, Preparation.Client {
  @Spec private CommandSpec spec;

  @Option(names = "--in", required = true)
  private Path scope;

  @Option(names = "--key", required = true)
  private String key;

  @Option(names = "--user", required = true)
  private long user;

  @Option(names = "--early")
  private boolean early;

  @Option(names = "--release")
  private @Nullable String release;

  @Option(names = "--slurm-conf")
  private @Nullable Path slurmConf;

  @Parameters private String program;

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> notices =
        new Preparation(Product.require(), System.getenv(), scope, user, early)
            .prepare(key, this, slurmConf);
    Warnings.print(notices, spec.commandLine().getErr());
    return 0;
  }

  @Override
  public SlurmVersion version() throws IOException {
    return release != null
        ? SlurmVersion.parse(release)
        : ClientSession.versionOf(program, slurmConf);
  }

  @Override
  public boolean lacksAuthSlurm(Release release) throws IOException {
    return ClientSession.knowsOnlyMunge(program, release);
  }
}
