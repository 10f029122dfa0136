package org.slurmcompat.gateway.net;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;

/**
 * Shares out the memory for large bodies. Whoever finds no room waits, and their socket is not read
 * meanwhile. Small bodies never wait: the limit on connections bounds them.
 */
public final class Budget {
  private static final long SMALL_BYTES = 64 * 1024;

  private record Waiter(Account account, long bytes, CompletableFuture<Void> granted) {}

  private final long total;
  private final LongConsumer onFreed;
  private final Map<Long, Long> heldByUid = new HashMap<>();
  private final List<Waiter> waiting = new ArrayList<>();
  private long used;

  public Budget(long total) {
    this(total, freed -> {});
  }

  /** Tells {@code onFreed} how many bytes each request gives back. */
  public Budget(long total, LongConsumer onFreed) {
    this.total = total;
    this.onFreed = onFreed;
  }

  /** What one request holds. Closing it gives all of that back. */
  public final class Account implements AutoCloseable {
    private final long uid;
    private long held;
    private boolean closed;

    private Account(long uid) {
      this.uid = uid;
    }

    /** Room for a body and for its translation. */
    public CompletableFuture<Void> reserveToTranslate(long bodyBytes) {
      return reserve(bodyBytes * 9 / 4);
    }

    /** Completes when there is room, or fails as {@code TOO_LARGE} if there never will be. */
    public CompletableFuture<Void> reserve(long bytes) {
      return bytes <= SMALL_BYTES ? CompletableFuture.completedFuture(null) : request(this, bytes);
    }

    @Override
    public void close() {
      release(this);
    }
  }

  public Account open(long uid) {
    return new Account(uid);
  }

  public synchronized long used() {
    return used;
  }

  private synchronized CompletableFuture<Void> request(Account account, long bytes) {
    if (account.closed) {
      return CompletableFuture.failedFuture(ended());
    }
    if (account.held + bytes > total) {
      return CompletableFuture.failedFuture(
          new Failure(
              Failure.Kind.TOO_LARGE,
              "the message needs %d MiB in the gateway, whose --max-buffered allows %d"
                  .formatted((account.held + bytes) / Limits.MIB + 1, total / Limits.MIB)));
    }
    if (take(account, bytes)) {
      return CompletableFuture.completedFuture(null);
    }
    Waiter waiter = new Waiter(account, bytes, new CompletableFuture<>());
    waiting.add(waiter);
    return waiter.granted;
  }

  /** A user's only request may exceed their share, or a long listing could never be served. */
  private boolean take(Account account, long bytes) {
    long ofUser = heldByUid.getOrDefault(account.uid, 0L);
    if (used + bytes > total || (ofUser + bytes > total / 4 && ofUser > account.held)) {
      return false;
    }
    used += bytes;
    account.held += bytes;
    heldByUid.put(account.uid, ofUser + bytes);
    return true;
  }

  private void release(Account account) {
    List<Waiter> decided = new ArrayList<>();
    long freed;
    synchronized (this) {
      freed = account.held;
      account.closed = true;
      account.held = 0;
      used -= freed;
      heldByUid.computeIfPresent(account.uid, (uid, held) -> held > freed ? held - freed : null);
      waiting.removeIf(
          waiter ->
              (waiter.account == account || (freed > 0 && take(waiter.account, waiter.bytes)))
                  && decided.add(waiter));
    }
    onFreed.accept(freed);
    for (Waiter waiter : decided) {
      if (waiter.account == account) {
        waiter.granted.completeExceptionally(ended());
      } else {
        waiter.granted.complete(null);
      }
    }
  }

  private static Failure ended() {
    return new Failure(Failure.Kind.CLOSED, "the request ended while it waited for memory");
  }
}
