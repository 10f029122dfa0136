package org.slurmcompat.gateway.callbacks;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.gateway.ledger.FollowUps;
import org.slurmcompat.gateway.ledger.Ledger;
import org.slurmcompat.gateway.ledger.Note;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Listener;

/** Takes up the commands that an earlier process carried when it stopped or died. */
public final class Adoption implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Adoption.class);

  /** The controller goes on trying for a while to deliver what it had begun to. */
  private static final Duration LOOK_PAUSE = Duration.ofSeconds(12);

  private static final int LOOKS = 4;

  /** An srun that waits for a reply reads what it is told, but answers only after that reply. */
  private static final Duration TIME_TO_TELL = Duration.ofSeconds(2);

  private final Carrier carrier;
  private final Relays relays;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("adoption", true));

  private volatile boolean isRetired;

  public Adoption(Carrier carrier) {
    this.carrier = carrier;
    this.relays = carrier.relays();
  }

  /**
   * Looks now, and then for as long as an earlier process still carries commands. This blocks, and
   * must come before any request is served: an srun that has seen its output break off asks for its
   * step to be killed, and exits with 0 soon after the reply unless it has heard of its tasks.
   */
  public void start() {
    if (isRetired) {
      return;
    }
    try {
      List<Ledger.Page> pages = relays.ledger().adopt(relays.core().site().get());
      if (!pages.isEmpty()) {
        adopt(pages);
      }
      if (relays.ledger().hasOthers()) {
        var unused = timer.schedule(this::start, 1, TimeUnit.SECONDS);
      }
    } catch (IOException e) {
      LOG.error("cannot take up the commands of an earlier gateway: {}", e.toString());
    }
  }

  /** What has been taken up is seen through, and the rest is for the successor. */
  public void retire() {
    isRetired = true;
  }

  private void adopt(List<Ledger.Page> pages) {
    LOG.info("taking up {} allocations and steps of an earlier gateway", pages.size());
    List<Ledger.Page> unanswered =
        pages.stream()
            .filter(
                page ->
                    page.note().kind() == Note.Kind.ALLOCATION
                        && page.note().work().equals(Note.Work.UNANSWERED))
            .toList();
    List<CompletableFuture<Void>> told = new ArrayList<>();
    for (Ledger.Page page : pages) {
      Note note = page.note();
      long lost =
          unanswered.contains(page)
              ? unanswered.stream()
                  .filter(other -> other.party().uid() == page.party().uid())
                  .count()
              : 0;
      Carried carried = carrier.adopt(page, lost);
      if (note.kind().hasTasks()) {
        told.add(
            carried.cut(
                new Failure(
                    Failure.Kind.CLOSED, "the gateway was stopped or died under this step")));
      } else {
        resume(carried);
      }
    }
    CompletableFuture.allOf(told.toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, TIME_TO_TELL.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  private void resume(Carried carried) {
    Note note = carried.note();
    // The port of a command that has ended may by now be another's, and must not be missed.
    carried.close(
        relays
            .listeners()
            .closedAmong(carried.listeners())
            .exceptionally(unread -> Set.of())
            .join());
    boolean isReachable = carried.standInAgain();
    boolean hasJob =
        !note.work().equals(Note.Work.UNANSWERED) && !note.work().equals(Note.Work.NONE);
    if (note.kind() != Note.Kind.ALLOCATION || !hasJob) {
      return;
    }
    if (isReachable) {
      look(carried, LOOKS, false);
    } else {
      var unused = new Farewell(relays, carried).revoke();
    }
  }

  /** A command that missed the grant or the end of its job would wait for ever. */
  private void look(Carried carried, int looksLeft, boolean wasGranted) {
    if (looksLeft == 0 || carried.listeners().isEmpty()) {
      return;
    }
    var unused =
        relays
            .followUps()
            .state(carried.party(), carried.note())
            .whenCompleteAsync(
                (state, controllerIsDown) -> judge(carried, state, looksLeft, wasGranted), timer);
  }

  private void judge(
      Carried carried, FollowUps.@Nullable State state, int looksLeft, boolean wasGranted) {
    boolean isGranted = state == FollowUps.State.GRANTED;
    if (state == FollowUps.State.ENDED || (isGranted && wasGranted && awaitsGrant(carried))) {
      var unused = new Farewell(relays, carried).revoke();
      return;
    }
    int left = state == null ? looksLeft : looksLeft - 1;
    var unused =
        timer.schedule(
            () -> look(carried, left, isGranted), LOOK_PAUSE.toMillis(), TimeUnit.MILLISECONDS);
  }

  private boolean awaitsGrant(Carried carried) {
    List<Listener> grants =
        carried.openPorts().stream()
            .filter(stand -> stand.use() == Note.Use.GRANT)
            .map(Note.Stand::listener)
            .toList();
    return relays.listeners().closedAmong(grants).join().size() < grants.size();
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }
}
