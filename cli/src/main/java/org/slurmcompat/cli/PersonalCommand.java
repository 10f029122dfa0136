package org.slurmcompat.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.gateway.personal.PersonalGateway;
import org.slurmcompat.gateway.personal.Product;
import org.slurmcompat.gateway.personal.Slot;
import org.slurmcompat.gateway.site.SiteFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "personal",
    hidden = true,
    description = "Runs a personal gateway in the working directory, for libexec/personal.")
final class PersonalCommand implements Callable<Integer> {
  @Option(names = "--slurm-conf", required = true)
  private Path slurmConf;

  @Option(names = "--task")
  private @Nullable Long task;

  @Option(names = "--idle", defaultValue = "${env:COMPAT_IDLE_SECONDS:-600}")
  private long idleSeconds;

  @Option(names = "--pmix-version", defaultValue = "${env:COMPAT_PMIX_VERSION}")
  private @Nullable Integer pmixVersion;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Optional<ProcessHandle> starter = Optional.ofNullable(task).flatMap(ProcessHandle::of);
    PersonalGateway gateway =
        new PersonalGateway(
            new Slot(Path.of("").toAbsolutePath()),
            SiteFiles.personal(slurmConf, Product.require().nodeCommands()),
            task != null && starter.isEmpty() ? Duration.ZERO : Duration.ofSeconds(idleSeconds),
            starter);
    Signals.handle("TERM", gateway::stop);
    gateway.run(pmixVersion);
    return 0;
  }
}
