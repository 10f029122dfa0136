package org.slurmcompat.gateway.forward;

import java.time.Duration;
import java.util.Optional;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Rejection;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;

/**
 * Keeps commands waiting while no controller is in charge, for as long as they would wait without a
 * gateway. A command gives up on one reply after MessageTimeout, so it is told to ask again.
 */
final class Outage {
  private static final String BACK_OFF = "SLURMCTLD_COMMUNICATIONS_BACKOFF";
  private static final String STANDBY = "ESLURM_IN_STANDBY_MODE";
  private static final Duration TIME_TO_REPLY = Duration.ofSeconds(1);

  private boolean isOn;
  private boolean sawStandby;
  private long began;
  private long lastSeen;

  static boolean isSignOfOne(Throwable cause) {
    return Failure.is(cause, Failure.Kind.UNREACHABLE) || Failure.is(cause, Failure.Kind.STANDBY);
  }

  /** Whether commands of this release ask again when a controller tells them to back off. */
  static boolean backsOff(Release client) {
    return Layouts.shipped().table("ErrorCode").entry(BACK_OFF, client).isPresent();
  }

  /** How long one request may be held. Half of its time is left to the controller if it can be. */
  static Duration hold(Request request) {
    Duration timeout = request.site().messageTimeout();
    if (isPing(request.type())) {
      return Duration.ZERO;
    }
    return backsOff(request.release()) && !namesItsCluster(request.frame().header())
        ? timeout.dividedBy(2)
        : timeout.minus(TIME_TO_REPLY);
  }

  /** With --clusters a command tries for MessageTimeout, and waits for no backup. */
  private static boolean namesItsCluster(Header asked) {
    return (asked.flags() & Header.GLOBAL_AUTH_KEY) != 0;
  }

  /** A ping asks how things are now. */
  private static boolean isPing(String type) {
    return type.equals("REQUEST_PING");
  }

  synchronized void saw(Site site, Throwable cause) {
    long now = System.nanoTime();
    // Nothing is known of a time in which nobody asked.
    if (!isOn || now - lastSeen > takeover(site).toNanos()) {
      isOn = true;
      sawStandby = false;
      began = now;
    }
    lastSeen = now;
    sawStandby |= Failure.is(cause, Failure.Kind.STANDBY);
  }

  synchronized void end() {
    isOn = false;
  }

  synchronized Optional<Message> putOff(Site site, Throwable cause, Header asked) {
    String type = Body.typeOf(asked);
    // A command that fetches its configuration asks once.
    if (!isSignOfOne(cause)
        || isPing(type)
        || type.equals("REQUEST_CONFIG")
        || namesItsCluster(asked)) {
      return Optional.empty();
    }
    saw(site, cause);
    Release client = asked.release();
    boolean isTakeover = sawStandby && site.config().controllers().size() > 1;
    if (!backsOff(client)) {
      // Its configuration names the gateway twice, and so it keeps the time itself.
      return isTakeover ? Optional.of(code(STANDBY, client)) : Optional.empty();
    }
    Duration patience = isTakeover ? takeover(site) : site.messageTimeout();
    return System.nanoTime() - began < patience.toNanos()
        ? Optional.of(code(BACK_OFF, client))
        : Optional.empty();
  }

  private static Duration takeover(Site site) {
    return site.config()
        .controllerTimeout()
        .multipliedBy(3)
        .dividedBy(2)
        .plus(site.messageTimeout().dividedBy(2));
  }

  private static Message code(String name, Release client) {
    return Rejection.returnCode(Layouts.shipped().table("ErrorCode").number(name, client));
  }
}
