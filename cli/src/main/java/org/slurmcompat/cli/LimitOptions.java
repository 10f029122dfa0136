package org.slurmcompat.cli;

import java.time.Duration;
import org.slurmcompat.gateway.net.Limits;
import picocli.CommandLine.Option;

/** The options that bound what the gateway holds. */
final class LimitOptions {
  @Option(
      names = "--max-connections",
      paramLabel = "COUNT",
      description = "Open at once; one user gets a quarter. Default: ${DEFAULT-VALUE}.")
  private int connections = Limits.DEFAULT.connections();

  @Option(
      names = "--max-request",
      paramLabel = "MIB",
      description = "The size of one request. Default: ${DEFAULT-VALUE}.")
  private int request = mebibytes(Limits.DEFAULT.requestBytes());

  @Option(
      names = "--max-buffered",
      paramLabel = "MIB",
      description =
          "All large messages together; one user gets a quarter. Default: ${DEFAULT-VALUE}.")
  private int buffered = mebibytes(Limits.DEFAULT.bufferedBytes());

  @Option(
      names = "--cache",
      paramLabel = "MIB",
      description = "Cached listings; 0 turns the cache off. Default: ${DEFAULT-VALUE}.")
  private int cache = mebibytes(Limits.DEFAULT.cacheBytes());

  @Option(
      names = "--idle",
      paramLabel = "SECONDS",
      description = "How long a client may stall. Default: ${DEFAULT-VALUE}.")
  private long idle = Limits.DEFAULT.idle().toSeconds();

  Limits limits() {
    return new Limits(
        connections,
        request * Limits.MIB,
        buffered * Limits.MIB,
        cache * Limits.MIB,
        Duration.ofSeconds(idle));
  }

  private static int mebibytes(long bytes) {
    return (int) (bytes / Limits.MIB);
  }
}
