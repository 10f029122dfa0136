package org.slurmcompat.gateway.accounting;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;

/** The release that each slurmdbd was last seen to run. */
public final class DaemonReleases {
  private static final Logger LOG = LoggerFactory.getLogger(DaemonReleases.class);

  /** An upgraded daemon still accepts its old protocol, so only asking again reveals an upgrade. */
  private static final Duration TRUSTED_FOR = Duration.ofSeconds(30);

  private record Sighting(Release release, long nanos) {}

  private final Map<HostPort, Sighting> sightings = new ConcurrentHashMap<>();

  Optional<Release> of(HostPort server) {
    return Optional.ofNullable(sightings.get(server)).map(Sighting::release);
  }

  boolean isFresh(HostPort server) {
    Sighting last = sightings.get(server);
    return last != null && System.nanoTime() - last.nanos() < TRUSTED_FOR.toNanos();
  }

  void saw(HostPort server, Release release) {
    Sighting before = sightings.put(server, new Sighting(release, System.nanoTime()));
    if (before == null || before.release() != release) {
      LOG.info("slurmdbd at {} runs Slurm {}", server, release);
    }
  }
}
