package org.slurmcompat.gateway.observe;

import java.util.concurrent.atomic.LongAdder;

/** Counts the requests for one cluster's controller. */
public final class Tally {
  private final LongAdder requests = new LongAdder();
  private final LongAdder failed = new LongAdder();

  public void count(boolean wasServed) {
    requests.increment();
    if (!wasServed) {
      failed.increment();
    }
  }

  public long requests() {
    return requests.sum();
  }

  public long failed() {
    return failed.sum();
  }
}
