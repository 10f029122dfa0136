package org.slurmcompat.it.lab;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Waits for a cluster without sleeping longer than it needs. */
public final class Poll {
  /** Only a failing test waits this long, so it allows for a very busy machine. */
  static final Duration PATIENCE = Duration.ofMinutes(3);

  private static final Duration PAUSE = Duration.ofMillis(100);

  private Poll() {}

  /** Asks until the answer is wanted, and returns that answer. */
  public static <T> T until(String what, Supplier<T> question, Predicate<T> wanted) {
    long start = System.nanoTime();
    while (true) {
      T answer = question.get();
      if (wanted.test(answer)) {
        return answer;
      }
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new AssertionError("gave up waiting for: %s\nlast seen: %s".formatted(what, answer));
      }
      // On a busy machine, eager questions would delay the answer.
      LockSupport.parkNanos(Math.max(PAUSE.toNanos(), (System.nanoTime() - start) / 8));
    }
  }
}
