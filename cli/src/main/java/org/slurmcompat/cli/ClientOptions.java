package org.slurmcompat.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ClientConfig;
import org.slurmcompat.matrix.conf.SiteConfig;
import picocli.CommandLine.Option;

/** The options that say which site and gateway a client is set up for. */
final class ClientOptions {
  @Option(
      names = "--slurm-conf",
      paramLabel = "FILE",
      description = "The site's slurm.conf. Default: SLURM_CONF, then the usual places.")
  private @Nullable Path slurmConf;

  @Option(
      names = "--gateway",
      paramLabel = "HOST:PORT",
      defaultValue = HostPort.DEFAULT_GATEWAY,
      description = "Where the gateway listens. Default: ${DEFAULT-VALUE}.")
  private String gateway;

  ClientConfig configFor(Release release) throws IOException {
    return ClientConfig.of(SiteConfig.load(slurmConf), release, HostPort.parse(gateway));
  }
}
