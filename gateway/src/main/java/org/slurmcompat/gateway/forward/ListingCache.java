package org.slurmcompat.gateway.forward;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import org.slurmcompat.codecs.layout.Field;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.matrix.Release;

/**
 * Spares the controller from packing a long listing that has not changed. Every use of an entry is
 * preceded by the controller's own word that nothing changed since it was made.
 *
 * <p>A query never joins one that is under way, which may have been answered before the caller's
 * last change. All that arrive meanwhile share the next one.
 */
public final class ListingCache {
  private static final String LAST_UPDATE = "last_update";

  /** Bounds what the controller does not count as a change, such as a lost operator's right. */
  private static final Duration MAX_AGE = Duration.ofMinutes(1);

  private static final int ENTRY_OVERHEAD_BYTES = 1024;

  private record Key(
      long uid, long gid, Release client, Target target, String type, ByteBuffer request) {}

  private record Entry(Body listing, long asOf) {}

  /** The queries that wait for the one under way. The first of them asks for all. */
  private record Round(Request asker, CompletableFuture<Body> result) {}

  private final Delivery delivery;
  private final long maxBytes;
  private final Cache<Key, Entry> entries;
  private final Map<Key, Optional<Round>> underWay = new HashMap<>();
  private final LongAdder hits = new LongAdder();

  public ListingCache(Delivery delivery, long maxBytes) {
    this.delivery = delivery;
    this.maxBytes = maxBytes;
    this.entries =
        Caffeine.newBuilder()
            .maximumWeight(maxBytes)
            .weigher(
                (Key key, Entry entry) ->
                    sizeOf(entry.listing) + key.request.capacity() + ENTRY_OVERHEAD_BYTES)
            .expireAfterWrite(MAX_AGE)
            .scheduler(Scheduler.systemScheduler())
            .executor(Runnable::run)
            .build();
  }

  private static int sizeOf(Body body) {
    return body.bytes().capacity();
  }

  /** A client that gives a time of its own, as squeue --iterate does, has its own copy. */
  boolean covers(Request request) {
    return maxBytes > 0
        && request.party().caller() != null
        && request.purpose() == MessageLayout.Purpose.LISTING
        && request.frame().body().length <= ENTRY_OVERHEAD_BYTES
        && request.decode().body().number(LAST_UPDATE) == 0;
  }

  CompletableFuture<Body> get(Request request, Target target) {
    Sender caller = request.party().sender();
    Key key =
        new Key(
            caller.uid(),
            caller.gid(),
            request.release(),
            target,
            request.type(),
            ByteBuffer.wrap(request.frame().body()));
    Round own = new Round(request, new CompletableFuture<>());
    synchronized (underWay) {
      Optional<Round> next = underWay.get(key);
      if (next != null && next.isPresent()) {
        return next.get().result.thenCompose(listing -> shared(request, listing));
      }
      underWay.put(key, next == null ? Optional.empty() : Optional.of(own));
      if (next != null) {
        return own.result;
      }
    }
    run(key, own);
    return own.result;
  }

  private void run(Key key, Round round) {
    CompletableFuture<Body> fetched = Futures.attempt(() -> fetch(key, round.asker));
    Futures.whenDone(
        fetched,
        thrown -> {
          Optional<Round> next;
          synchronized (underWay) {
            next = requireNonNull(underWay.remove(key));
            next.ifPresent(unused -> underWay.put(key, Optional.empty()));
          }
          next.ifPresent(waiting -> run(key, waiting));
          if (thrown == null) {
            round.result.complete(fetched.join());
          } else {
            round.result.completeExceptionally(thrown);
          }
        });
  }

  private CompletableFuture<Body> fetch(Key key, Request request) {
    Entry cached = entries.getIfPresent(key);
    Message question = request.decode();
    question.body().set(LAST_UPDATE, cached == null ? 0 : cached.asOf);
    return delivery
        .interpreter(request, key.target)
        .ask(Body.of(question, key.client))
        .thenCompose(
            reply -> {
              if (cached != null && saysNoChange(reply, key.client)) {
                return shared(request, cached.listing);
              }
              entries.invalidate(key);
              timeOf(reply, key.client).ifPresent(asOf -> entries.put(key, new Entry(reply, asOf)));
              return CompletableFuture.completedFuture(reply);
            });
  }

  /**
   * A slow reader keeps a listing alive after the cache has let go of it, so it counts as theirs.
   */
  private CompletableFuture<Body> shared(Request request, Body listing) {
    hits.increment();
    return request.memory().reserve(sizeOf(listing)).thenApply(granted -> listing);
  }

  private static boolean saysNoChange(Body reply, Release release) {
    return reply.type().equals("RESPONSE_SLURM_RC")
        && reply.bytes().getInt()
            == Layouts.shipped().table("ErrorCode").number("SLURM_NO_CHANGE_IN_DATA", release);
  }

  /** The controller's time in a listing's leading numbers; empty for any other reply. */
  private static OptionalLong timeOf(Body reply, Release release) {
    int offset = 0;
    for (Field field : Layouts.shipped().body(reply.type(), release).fields()) {
      if (field.name().equals(LAST_UPDATE)) {
        return OptionalLong.of(reply.bytes().getLong(offset));
      }
      if (!(field.type() instanceof Type.Scalar number)) {
        break;
      }
      offset += number.size();
    }
    return OptionalLong.empty();
  }

  /** Not every change moves the controller's clock for these listings, so each one empties us. */
  public void clear() {
    entries.invalidateAll();
  }

  public long hits() {
    return hits.sum();
  }

  public long bytes() {
    return entries.policy().eviction().orElseThrow().weightedSize().orElse(0);
  }
}
