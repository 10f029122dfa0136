package org.slurmcompat.gateway.net;

import java.time.Duration;

/**
 * What the daemon holds at most.
 *
 * @param connections open at once; half of them may be unidentified, and a quarter one user's
 * @param requestBytes the body of one request
 * @param bufferedBytes all large bodies together, of which one user gets a quarter
 * @param cacheBytes the cached listings; 0 turns the cache off
 * @param idle how long a client may take to identify itself, and then to stall in mid-message
 */
public record Limits(
    int connections, long requestBytes, long bufferedBytes, long cacheBytes, Duration idle) {
  public static final long MIB = 1 << 20;
  public static final Limits DEFAULT =
      new Limits(4096, 64 * MIB, 1024 * MIB, 64 * MIB, Duration.ofSeconds(10));

  /** A personal gateway caches one user's listings. */
  public static final Limits PERSONAL =
      new Limits(4096, 64 * MIB, 1024 * MIB, 16 * MIB, Duration.ofSeconds(10));

  public Limits {
    if (connections < 4
        || requestBytes < 1
        || bufferedBytes < 1
        || cacheBytes < 0
        || idle.toMillis() < 1) {
      throw new IllegalArgumentException("a limit is too low to serve any request");
    }
  }
}
