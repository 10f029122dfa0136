package org.slurmcompat.gateway.callbacks;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.gateway.clusters.ForeignAllocations;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.ledger.FollowUps;
import org.slurmcompat.gateway.ledger.Ledger;
import org.slurmcompat.gateway.ledger.Note;
import org.slurmcompat.gateway.net.Descriptors;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Listener;
import org.slurmcompat.gateway.net.Listeners;
import org.slurmcompat.gateway.nodes.NodeDirectory;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.matrix.Release;

/** Keeps all that the gateway carries, and notices when a command has closed a port. */
public final class Carrier implements AutoCloseable {
  private static final long FIRST_PAUSE_MILLIS = 1000;
  private static final long LAST_PAUSE_MILLIS = 16_000;

  /** So long after a sign of life a command is taken to be between two requests. */
  private static final Duration BETWEEN_REQUESTS = Duration.ofSeconds(1);

  /**
   * What a command asks the gateway to carry.
   *
   * @param ports the command's own, and what comes to each
   * @param standsIn false where daemons reach the command directly, and it is only watched
   * @param ends what opens a connection for output, if there are tasks
   */
  public record Charge(
      ClusterId cluster,
      Note.Kind kind,
      Map<Integer, Note.Use> ports,
      boolean standsIn,
      Note.Work work,
      Note.@Nullable Asked request,
      IoRelay.@Nullable Ends ends) {}

  /** A launch names the same ports once for each node. */
  private record Key(Note.Kind kind, Set<Listener> listeners, long gid, Release release) {}

  private final Relays relays;
  private final Map<Key, CompletableFuture<Carried>> carried = new ConcurrentHashMap<>();
  private final Aftercare aftercare;
  private final ScheduledExecutorService sweeper =
      Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("carrier", true));
  private volatile long lastActivity = System.nanoTime() - BETWEEN_REQUESTS.toNanos();
  private long lastSweep = System.nanoTime();

  public Carrier(
      Core core,
      Listeners listeners,
      Function<ClusterId, CompletableFuture<NodeDirectory>> nodes,
      ForeignAllocations foreignAllocations,
      Ledger ledger,
      FollowUps followUps) {
    StandInPorts ports =
        new StandInPorts(core.transport(), () -> core.site().get().config().srunPorts());
    relays =
        new Relays(
            core,
            listeners,
            new Messenger(core, listeners),
            ports,
            nodes,
            foreignAllocations,
            ledger,
            followUps,
            this::noteActivity);
    aftercare = new Aftercare(relays);
    var unused =
        sweeper.scheduleWithFixedDelay(
            this::sweepIfDue, FIRST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** The gateway connects to no port of its host but those on which the party listens. */
  public CompletableFuture<Carried> carry(Party party, Charge charge) {
    noteActivity();
    List<CompletableFuture<Note.Stand>> found =
        charge.ports.entrySet().stream()
            .map(port -> locate(party, port.getValue(), port.getKey()))
            .toList();
    return CompletableFuture.allOf(found.toArray(CompletableFuture<?>[]::new))
        .thenComposeAsync(
            Futures.checked(
                all -> open(party, charge, found.stream().map(CompletableFuture::join).toList())),
            relays.core().transport().workers());
  }

  private CompletableFuture<Note.Stand> locate(Party party, Note.Use use, int port) {
    return relays
        .listeners()
        .find(port, party.uid())
        .thenApply(
            listener ->
                new Note.Stand(
                    use,
                    listener.orElseThrow(
                        () ->
                            new Refusal(
                                "no process of yours listens on port %d of the gateway's host; salloc, srun and sattach need a gateway on their own host"
                                    .formatted(port))),
                    0));
  }

  private CompletableFuture<Carried> open(Party party, Charge charge, List<Note.Stand> stands) {
    Note note =
        new Note(
            charge.kind,
            party.release().toString(),
            0,
            stands,
            charge.work,
            null,
            charge.cluster.other());
    Key key = keyOf(party, note);
    CompletableFuture<Carried> made = new CompletableFuture<>();
    CompletableFuture<Carried> earlier = carried.putIfAbsent(key, made);
    if (earlier != null) {
      return charge.kind.hasTasks()
          ? earlier
          : earlier.thenApply(Futures.checked(known -> askedAgain(known, charge)));
    }
    Carried fresh = new Carried(relays, new Ledger.Page(Ledger.newName(), party, note));
    try {
      if (charge.standsIn) {
        requireRoom(party, charge);
        fresh.standIn(charge.ends);
      }
      fresh.asks(charge.request);
      made.complete(fresh);
    } catch (AuthFailure | RuntimeException e) {
      fresh.close(key.listeners);
      carried.remove(key);
      made.completeExceptionally(e);
    }
    return made;
  }

  private static Carried askedAgain(Carried known, Charge charge) throws AuthFailure {
    known.asks(charge.request);
    known.answered(charge.work);
    return known;
  }

  /** A step that has been granted may use the descriptors that new work leaves. */
  private void requireRoom(Party party, Charge charge) {
    Descriptors descriptors = relays.core().transport().descriptors();
    if (!relays.ports().hasRoom(party.uid(), charge.ports.size())
        || descriptors.shortage().isPresent()) {
      sweep();
    }
    Optional<String> shortage = descriptors.shortage();
    if (shortage.isPresent() && !charge.kind.hasTasks()) {
      throw new Failure(Failure.Kind.FAULT, shortage.get());
    }
  }

  private static Key keyOf(Party party, Note note) {
    return new Key(
        note.kind(),
        note.ports().stream().map(Note.Stand::listener).collect(Collectors.toSet()),
        party.sender().gid(),
        party.release());
  }

  /**
   * Takes up what an earlier process carried. {@code lost} counts the unanswered requests like it.
   */
  Carried adopt(Ledger.Page page, long lost) {
    Carried adopted = new Carried(relays, page);
    adopted.markTroubled();
    aftercare.expectLost(adopted, lost);
    carried.put(keyOf(page.party(), page.note()), CompletableFuture.completedFuture(adopted));
    noteActivity();
    return adopted;
  }

  Relays relays() {
    return relays;
  }

  private void noteActivity() {
    lastActivity = System.nanoTime();
  }

  /** The longer nothing has happened, the less often it looks. */
  private synchronized void sweepIfDue() {
    long now = System.nanoTime();
    long pause =
        Math.min(lastSweep - lastActivity, TimeUnit.MILLISECONDS.toNanos(LAST_PAUSE_MILLIS));
    if (now - lastSweep >= pause) {
      sweep();
    }
  }

  /** Closes the stand-ins of the ports that commands have closed. This blocks. */
  public synchronized void sweep() {
    lastSweep = System.nanoTime();
    Map<Key, Carried> all = ready();
    if (all.isEmpty()) {
      return;
    }
    List<Listener> listeners =
        all.values().stream().flatMap(each -> each.listeners().stream()).toList();
    // A table that cannot be read now shows nothing to have closed.
    Set<Listener> closed =
        relays.listeners().closedAmong(listeners).exceptionally(unread -> Set.of()).join();
    all.forEach(
        (key, each) -> {
          if (each.close(closed)) {
            if (key.kind.hasTasks()) {
              noteActivity();
            }
            aftercare.begin(each);
            carried.remove(key);
          }
        });
  }

  private Map<Key, Carried> ready() {
    Map<Key, Carried> ready = new HashMap<>();
    carried.forEach(
        (key, each) -> {
          if (each.isDone() && !each.isCompletedExceptionally()) {
            ready.put(key, each.join());
          }
        });
    return ready;
  }

  /** Another process now gets the commands' requests, and this one cannot see how those fare. */
  public void retire() {
    aftercare.retire();
  }

  public int count() {
    return carried.size() + aftercare.count();
  }

  /** Whether a stop would cut something that the next process could not take up. */
  public boolean isBusy() {
    return carried.keySet().stream().anyMatch(key -> key.kind.hasTasks())
        || (!carried.isEmpty() && System.nanoTime() - lastActivity < BETWEEN_REQUESTS.toNanos());
  }

  /** Ends every running step with this error, and tells how many there were. */
  public int cutSteps(String reason) {
    List<Carried> running =
        ready().values().stream()
            .filter(each -> each.note().kind().hasTasks() && each.streams().areFlowing())
            .toList();
    for (Carried each : running) {
      var unused = each.cut(new Failure(Failure.Kind.CLOSED, reason));
    }
    return running.size();
  }

  @Override
  public void close() {
    sweeper.shutdownNow();
  }
}
