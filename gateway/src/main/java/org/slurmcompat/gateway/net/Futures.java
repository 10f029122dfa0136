package org.slurmcompat.gateway.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Carries checked exceptions through futures. */
public final class Futures {
  /** A step that may throw. */
  public interface Step<T, R> {
    R apply(T value) throws Exception;
  }

  private Futures() {}

  /** The future that a call returns, or else its failure. */
  public static <T> CompletableFuture<T> attempt(Callable<CompletableFuture<T>> call) {
    try {
      return call.call();
    } catch (Exception e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  /** The same, on a thread of the executor. */
  public static <T> CompletableFuture<T> on(
      Executor executor, Callable<CompletableFuture<T>> call) {
    return CompletableFuture.completedFuture(call).thenComposeAsync(Futures::attempt, executor);
  }

  public static CompletableFuture<Void> done() {
    return CompletableFuture.completedFuture(null);
  }

  public static CompletableFuture<Boolean> after(Duration pause) {
    return new CompletableFuture<Boolean>()
        .completeOnTimeout(true, pause.toMillis(), TimeUnit.MILLISECONDS);
  }

  public static <T, R> Function<T, R> checked(Step<T, R> step) {
    return value -> {
      try {
        return step.apply(value);
      } catch (RuntimeException e) {
        throw e;
      } catch (Exception e) {
        throw new CompletionException(e);
      }
    };
  }

  /** What was really thrown. */
  public static Throwable cause(Throwable thrown) {
    return thrown instanceof CompletionException && thrown.getCause() != null
        ? thrown.getCause()
        : thrown;
  }

  /** Runs an action once a future is done, with its failure if it had one. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public static void whenDone(CompletableFuture<?> future, Consumer<@Nullable Throwable> action) {
    future.whenComplete((unused, thrown) -> action.accept(thrown == null ? null : cause(thrown)));
  }

  public static CompletableFuture<Channel> of(ChannelFuture netty) {
    CompletableFuture<Channel> result = new CompletableFuture<>();
    var unused =
        netty.addListener(
            done -> {
              if (done.isSuccess()) {
                result.complete(netty.channel());
              } else {
                result.completeExceptionally(done.cause());
              }
            });
    return result;
  }
}
