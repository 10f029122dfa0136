package org.slurmcompat.gateway.controller;

import java.net.InetSocketAddress;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/** The controller that is in charge, and what it runs. */
public record Target(InetSocketAddress address, SlurmVersion version) {
  public Release release() {
    return version.release();
  }

  @Override
  public String toString() {
    return "%s (Slurm %s)".formatted(Transport.describe(address), version);
  }
}
