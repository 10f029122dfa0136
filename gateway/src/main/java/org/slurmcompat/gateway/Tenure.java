package org.slurmcompat.gateway;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.gateway.lifecycle.Successors;
import org.slurmcompat.gateway.net.Port;

/** Decides when a gateway that has been told to stop, or has been replaced, may end. */
final class Tenure implements Successors.Incumbent {
  private static final Logger LOG = LoggerFactory.getLogger(Tenure.class);

  /** An srun whose step has been cut still has to give its job back. */
  private static final Duration TIME_TO_CLEAN_UP = Duration.ofSeconds(10);

  private final Parts parts;
  private final Front front;
  private final Duration carry;
  private boolean isStopping;
  private boolean isPaused;
  private boolean isRetired;
  private boolean isOver;
  private long deadline;
  private OptionalLong cleanUpDeadline = OptionalLong.empty();

  Tenure(Parts parts, Front front, Duration carry) {
    this.parts = parts;
    this.front = front;
    this.carry = carry;
  }

  synchronized void stop(Duration drain) {
    LOG.info("stopping; {} connections are open", parts.openConnections());
    isStopping = true;
    deadline = System.nanoTime() + drain.toNanos();
    notifyAll();
  }

  synchronized boolean isStopping() {
    return isStopping;
  }

  @Override
  public synchronized Optional<List<Port>> pause(boolean isInsistent)
      throws IOException, InterruptedException {
    if (isOver || isRetired || !(isInsistent || isStopping)) {
      return Optional.empty();
    }
    isPaused = true;
    try {
      return Optional.of(front.pause());
    } catch (IOException e) {
      resume();
      throw e;
    }
  }

  @Override
  public synchronized void resume() throws IOException, InterruptedException {
    isPaused = false;
    notifyAll();
    front.resume();
  }

  @Override
  public synchronized void retire() {
    front.closePorts();
    parts.adoption.retire();
    parts.carrier.retire();
    LOG.info(
        "another gateway has taken over; this one ends with the {} allocations and steps that it carries",
        parts.carrier.count());
    isPaused = false;
    isRetired = true;
    isStopping = false;
    deadline = System.nanoTime() + carry.toNanos();
    cleanUpDeadline = OptionalLong.empty();
    notifyAll();
  }

  synchronized void awaitEnd() throws InterruptedException {
    while (isPaused || !(isStopping || isRetired) || !mayEnd()) {
      wait(isPaused || !(isStopping || isRetired) ? 0 : isStopping ? 100 : 1000);
    }
    isOver = true;
  }

  private boolean mayEnd() {
    long now = System.nanoTime();
    boolean isOverdue = now - deadline > 0;
    if (!isStopping && !isOverdue) {
      return parts.carrier.count() == 0 && parts.openConnections() == 0;
    }
    parts.carrier.sweep();
    if (isOverdue && cleanUpDeadline.isEmpty()) {
      int cut = parts.carrier.cutSteps("the gateway is being stopped");
      cleanUpDeadline = OptionalLong.of(cut == 0 ? now : now + TIME_TO_CLEAN_UP.toNanos());
    }
    boolean hasTime = !isOverdue || cleanUpDeadline.getAsLong() - now > 0;
    // It serves everyone for as long as it waits: no other process will before it has ended.
    if (hasTime
        && (parts.carrier.isBusy() || (!isOverdue && parts.accounting.holdsUncommittedChange()))) {
      return false;
    }
    front.closePorts();
    parts.accounting.endResting();
    if (!hasTime && parts.openConnections() > 0) {
      LOG.warn("cutting {} connections that outlasted the time to stop", parts.openConnections());
    }
    return !hasTime || parts.openConnections() == 0;
  }
}
