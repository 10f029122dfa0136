package org.slurmcompat.gateway.net;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Repeats an attempt for as long as its failure is worth a pause. */
public final class Retry {
  /** Decides after each failure. */
  public interface Policy {
    /** How long to pause before the next attempt; empty to give up. */
    Optional<Duration> pauseAfter(Throwable cause, int attempts);
  }

  private Retry() {}

  public static <T> CompletableFuture<T> run(
      Callable<CompletableFuture<T>> attempt, Policy policy, Executor executor) {
    return run(attempt, policy, executor, 1);
  }

  private static <T> CompletableFuture<T> run(
      Callable<CompletableFuture<T>> attempt, Policy policy, Executor executor, int number) {
    return Futures.attempt(attempt)
        .exceptionallyCompose(
            thrown ->
                policy
                    .pauseAfter(Futures.cause(thrown), number)
                    .map(
                        pause ->
                            Futures.after(pause)
                                .thenComposeAsync(
                                    paused -> run(attempt, policy, executor, number + 1), executor))
                    .orElseGet(() -> CompletableFuture.failedFuture(thrown)));
  }
}
