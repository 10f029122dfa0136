package org.slurmcompat.gateway.callbacks;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.slurmcompat.gateway.ledger.Note;
import org.slurmcompat.gateway.net.Futures;

/**
 * Decides what is left to do when a command has ended. One that was killed leaves its job, as it
 * does without a gateway. Only where a restart or a fault may have kept it from giving the job back
 * does the gateway do so.
 */
final class Aftercare {
  /** srun closes its ports before it gives its job back, and should be the one to do that. */
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(5);

  private final Relays relays;
  private final Map<Carried, Long> unanswered = new ConcurrentHashMap<>();
  private final AtomicInteger underWay = new AtomicInteger();
  private volatile boolean isRetired;

  Aftercare(Relays relays) {
    this.relays = relays;
  }

  /** So many requests like this one's were cut off before their answers came. */
  void expectLost(Carried adopted, long lost) {
    if (lost > 0) {
      unanswered.put(adopted, lost);
    }
  }

  void retire() {
    isRetired = true;
  }

  int count() {
    return underWay.get();
  }

  /** The note stays until this is done, in case the gateway dies meanwhile. */
  void begin(Carried ended) {
    underWay.incrementAndGet();
    Futures.whenDone(
        cleanUp(ended),
        unused -> {
          ended.forget();
          unanswered.remove(ended);
          underWay.decrementAndGet();
        });
  }

  private CompletableFuture<Void> cleanUp(Carried ended) {
    Note note = ended.note();
    if (note.kind() != Note.Kind.ALLOCATION
        || note.work().equals(Note.Work.NONE)
        || !(isRetired || ended.isTroubled())) {
      return Futures.done();
    }
    Farewell farewell = new Farewell(relays, ended);
    if (note.work().equals(Note.Work.UNANSWERED)) {
      long lost = unanswered.getOrDefault(ended, 1L);
      return Futures.after(TIME_TO_FINISH).thenCompose(due -> farewell.releaseUnanswered(lost));
    }
    // salloc --no-shell takes no messages, and leaves its job on purpose.
    return note.ports().stream().noneMatch(stand -> stand.use() == Note.Use.MESSAGES)
        ? Futures.done()
        : Futures.after(TIME_TO_FINISH).thenCompose(due -> farewell.release());
  }
}
