package org.slurmcompat.gateway.controller;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/**
 * The controller that is in charge of a cluster, and what it runs.
 *
 * @param stepManager the node that the command has dialled in its place, if it did
 */
public record Target(
    ClusterId cluster,
    InetSocketAddress address,
    SlurmVersion version,
    @Nullable InetSocketAddress stepManager) {
  public Target(ClusterId cluster, InetSocketAddress address, SlurmVersion version) {
    this(cluster, address, version, null);
  }

  /** The controller of the site's own cluster. */
  public Target(InetSocketAddress address, SlurmVersion version) {
    this(ClusterId.OWN, address, version);
  }

  public Target standingIn(InetSocketAddress node) {
    return new Target(cluster, address, version, node);
  }

  public Release release() {
    return version.release();
  }

  @Override
  public String toString() {
    return "%s (%sSlurm %s)"
        .formatted(
            Transport.describe(address),
            cluster.isOwn() ? "" : "cluster %s, ".formatted(cluster.other()),
            version);
  }
}
