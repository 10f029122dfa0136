package org.slurmcompat.gateway.net;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Has Java collect the large bodies that requests have let go. G1 waits for small objects to fill
 * its young space, and a listing makes so few that a gigabyte of dead bodies can pile up first.
 */
public final class Sweeper {
  static final long WORTHWHILE_BYTES = 16 * Limits.MIB;

  /** The request that gives a body back is still unwinding, and holds it a moment longer. */
  private static final long DELAY_MILLIS = 10;

  private final AtomicLong garbage = new AtomicLong();
  private final Executor later;
  private final Runnable collection;

  public Sweeper() {
    this(
        CompletableFuture.delayedExecutor(
            DELAY_MILLIS, TimeUnit.MILLISECONDS, Transport.pool("sweep", 1)),
        System::gc);
  }

  Sweeper(Executor later, Runnable collection) {
    this.later = later;
    this.collection = collection;
  }

  /** At most one collection waits, however fast bodies are freed. */
  public void freed(long bytes) {
    long before = garbage.getAndAdd(bytes);
    if (before < WORTHWHILE_BYTES && before + bytes >= WORTHWHILE_BYTES) {
      later.execute(this::sweep);
    }
  }

  private void sweep() {
    garbage.set(0);
    collection.run();
  }
}
