package org.slurmcompat.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.gateway.Gateway;
import org.slurmcompat.gateway.Settings;
import org.slurmcompat.gateway.lifecycle.ServiceManager;
import org.slurmcompat.gateway.lifecycle.StateDirectory;
import org.slurmcompat.gateway.personal.Product;
import org.slurmcompat.gateway.site.SiteFiles;
import org.slurmcompat.matrix.HostPort;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = {
      "Runs the gateway in the foreground.",
      "SIGHUP reloads slurm.conf and the key. SIGTERM lets open requests and steps finish; a second one does not wait.",
      "To restart it with nobody disturbed, start the next one with --take-over."
    },
    sortOptions = false)
final class ServeCommand implements Callable<Integer> {
  private static final int MOST_ROUNDS = 5000;

  @Option(
      names = "--slurm-conf",
      paramLabel = "FILE",
      description = "The site's slurm.conf. Default: SLURM_CONF, then the usual places.")
  private @Nullable Path slurmConf;

  @Option(
      names = "--munge-key",
      paramLabel = "FILE",
      description = "Default: /etc/munge/munge.key.")
  private @Nullable Path mungeKey;

  @Option(
      names = "--accounting-key",
      paramLabel = "FILE",
      description =
          "The key of the second munged that AccountingStoragePass names, if there is one.")
  private @Nullable Path accountingKey;

  @Option(
      names = "--slurm-key",
      paramLabel = "FILE",
      description = "For auth/slurm. Default: slurm.jwks or slurm.key beside slurm.conf.")
  private @Nullable Path slurmKey;

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      defaultValue = HostPort.DEFAULT_GATEWAY,
      description = "Default: ${DEFAULT-VALUE}. A socket that systemd passes takes its place.")
  private String listen;

  @Option(
      names = "--state-dir",
      paramLabel = "DIRECTORY",
      defaultValue = "${env:STATE_DIRECTORY}",
      description =
          "Keep here what must outlast a restart. Default: STATE_DIRECTORY, or else a private directory in /tmp.")
  private @Nullable Path stateDirectory;

  @Option(
      names = "--metrics-port",
      paramLabel = "PORT",
      description = "Serve /metrics and /health on this port of 127.0.0.1.")
  private @Nullable Integer metricsPort;

  @Option(
      names = "--drain",
      paramLabel = "SECONDS",
      description = "How long SIGTERM waits. Default: ${DEFAULT-VALUE}.")
  private long drainSeconds = 30;

  @Option(
      names = "--take-over",
      description = "Replace the gateway that runs with this state directory, if there is one.")
  private boolean takesOver;

  @Option(
      names = "--carry",
      paramLabel = "HOURS",
      description =
          "How long it goes on carrying its salloc and srun once it has been replaced. Default: ${DEFAULT-VALUE}.")
  private int carryHours = 168;

  @Option(
      names = "--pmix-version",
      paramLabel = "N",
      description =
          "The nodes' plugin is pmix_vN. Default: as MpiDefault says, or else as the client's.")
  private @Nullable Integer pmixVersion;

  @Option(
      names = "--node-commands",
      paramLabel = "DIRECTORY",
      description =
          "Where nodes see this product's libexec/commands, which jobs get first on their PATH; or 'none'. Default: where it is here.")
  private @Nullable Path nodeCommands;

  @Option(
      names = "--warm-up",
      paramLabel = "ROUNDS",
      description =
          "Before it listens, serve so many rounds of made-up commands, so that the first real ones are fast. Default: ${DEFAULT-VALUE}.")
  private int warmUpRounds = 300;

  @Mixin private LimitOptions limits;

  @Override
  public Integer call() throws IOException, InterruptedException {
    CompletableFuture<Gateway> running = new CompletableFuture<>();
    AtomicBoolean isWaitingToStop = new AtomicBoolean();
    for (String name : List.of("TERM", "INT")) {
      Signals.handle(
          name,
          () -> {
            if (running.isDone() ? running.join().isStopping() : isWaitingToStop.getAndSet(true)) {
              System.exit(Compat.FAILED);
            }
            running.join().stop(Duration.ofSeconds(drainSeconds));
          });
    }
    Signals.handle("HUP", () -> running.join().reload());
    try (Gateway gateway = Gateway.start(settings())) {
      running.complete(gateway);
      gateway.awaitEnd();
    }
    return 0;
  }

  private @Nullable Path nodeCommands() {
    if (nodeCommands == null) {
      return Product.find().map(Product::nodeCommands).orElse(null);
    }
    return nodeCommands.toString().equals("none") ? null : nodeCommands.toAbsolutePath();
  }

  private Settings settings() throws IOException {
    HostPort address = HostPort.parse(listen);
    if (warmUpRounds < 0 || warmUpRounds > MOST_ROUNDS) {
      throw new IllegalArgumentException("--warm-up must be from 0 to " + MOST_ROUNDS);
    }
    return new Settings(
        new SiteFiles(slurmConf, mungeKey, slurmKey, accountingKey, false, nodeCommands()),
        address,
        ServiceManager.of(System.getenv()),
        StateDirectory.of(stateDirectory, address),
        takesOver,
        Duration.ofHours(carryHours),
        metricsPort,
        pmixVersion,
        limits.limits(),
        warmUpRounds);
  }
}
