package org.slurmcompat.gateway.pipeline;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.observe.Health;
import org.slurmcompat.gateway.observe.RefusalLog;
import org.slurmcompat.matrix.Release;

/**
 * The last stage: a message that was not served goes into the log, the status and the health check.
 *
 * @param cluster the controller's release, as far as it is known
 */
public record Refusals(RefusalLog log, Health health, Supplier<Optional<Release>> cluster) {
  private static final Logger LOG = LoggerFactory.getLogger(Refusals.class);

  /** Null stands for what is not known, and as {@code farEnd} for the controller's release. */
  public Rejection report(
      Throwable thrown,
      @Nullable Long uid,
      @Nullable Release client,
      @Nullable Release farEnd,
      @Nullable String type) {
    Rejection rejection = Rejection.of(thrown);
    if (rejection.blame() == Rejection.Blame.BUG) {
      LOG.error(
          "{} at {}",
          rejection.text(),
          Arrays.stream(Futures.cause(thrown).getStackTrace()).limit(8).toList());
    }
    if (rejection.blame() == Rejection.Blame.BUG || rejection.blame() == Rejection.Blame.GATEWAY) {
      health.refused(rejection.summary());
    }
    log.add(
        new RefusalLog.Entry(
            uid,
            client,
            farEnd != null ? farEnd : cluster.get().orElse(null),
            type,
            rejection.text(),
            rejection.summary()));
    return rejection;
  }
}
