package org.slurmcompat.gateway.clusters;

import java.io.IOException;
import java.util.List;
import org.slurmcompat.gateway.observe.StatusProtocol;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.HostList;
import org.slurmcompat.matrix.conf.NodeAliases;
import org.slurmcompat.matrix.conf.SiteConfig;

/**
 * The nodes of a site's other clusters. From 23.11 srun takes a node's address only from its
 * configuration or under SlurmUser's signature, which the gateway never gives. So a client's
 * configuration names these nodes too.
 */
public final class OtherNodes {
  private OtherNodes() {}

  /** None where the client needs none, or where no gateway of this host answers. This blocks. */
  public static List<String> askedOf(HostPort gateway, SiteConfig site, Release client) {
    if (client.isBefore(Release.V23_11)
        || site.accounting().isEmpty()
        || !NodeAliases.areReachableVia(gateway)) {
      return List.of();
    }
    try {
      return StatusProtocol.ask(gateway).clusters().stream()
          .flatMap(cluster -> HostList.expand(cluster.nodes()).stream())
          .toList();
    } catch (IOException notRunning) {
      return List.of();
    }
  }
}
