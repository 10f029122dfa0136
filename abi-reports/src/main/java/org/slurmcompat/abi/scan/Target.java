package org.slurmcompat.abi.scan;

import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.StatedVersion;

/**
 * The state after an upgrade.
 *
 * @param slurm the libraries and commands that the system will have
 * @param controller the release that clients will talk to
 */
public record Target(StatedVersion slurm, Release controller) {
  public static Target of(StatedVersion slurm) {
    return new Target(slurm, slurm.release());
  }
}
