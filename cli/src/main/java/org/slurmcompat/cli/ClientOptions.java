package org.slurmcompat.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.gateway.clusters.OtherNodes;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ClientConfig;
import org.slurmcompat.matrix.conf.ClientPlugins;
import org.slurmcompat.matrix.conf.ClientSetup;
import org.slurmcompat.matrix.conf.SiteConfig;
import picocli.CommandLine.Mixin;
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

  @Mixin private PlugstackOption plugstacks;

  /** Says on {@code err} what those clients will lack. */
  ClientConfig configFor(Release release, PrintWriter err) throws IOException {
    SiteConfig site = SiteConfig.load(slurmConf);
    ClientPlugins plugins = ClientPlugins.of(site.conf(), release, plugstacks.directory());
    HostPort address = HostPort.parse(gateway);
    List<String> others = OtherNodes.askedOf(address, site, release);
    ClientConfig config = ClientConfig.of(site, new ClientSetup(release, address, plugins, others));
    Warnings.ofClient(site, release, plugins, err);
    return config;
  }
}
