package org.slurmcompat.gateway.callbacks;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.ledger.Ledger;
import org.slurmcompat.gateway.ledger.Note;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Listener;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.gateway.pipeline.Rejection;
import org.slurmcompat.matrix.Release;

/**
 * One allocation, step request or launch of a command, for whose ports the gateway stands in. It
 * lasts as long as the command listens on any of them.
 */
public final class Carried {
  private static final Logger LOG = LoggerFactory.getLogger(Carried.class);

  private final Relays relays;
  private final String name;
  private final Party party;
  private final long began = System.nanoTime();
  private final Streams streams = new Streams();
  private final Map<Listener, List<Channel>> open = new ConcurrentHashMap<>();
  private volatile Note note;
  private volatile boolean isTroubled;

  Carried(Relays relays, Ledger.Page page) {
    this.relays = relays;
    this.name = page.name();
    this.party = page.party();
    this.note = page.note();
    note.ports().forEach(stand -> open.put(stand.listener(), new CopyOnWriteArrayList<>()));
  }

  /** The gateway's port in place of one of the command's. */
  public int standInFor(int port) {
    return note.ports().stream()
        .filter(stand -> stand.listener().port() == port)
        .findFirst()
        .orElseThrow()
        .standIn();
  }

  /** Notes what the controller made of the request, before the command hears of it. This blocks. */
  public synchronized void answered(Note.Work work) {
    note = note.with(work);
    try {
      write();
    } catch (AuthFailure | Failure e) {
      // The job exists by now, and its user must hear of it.
      LOG.warn("job {} would not outlast a restart: {}", work.job(), e.getMessage());
    }
  }

  /** A node has let sattach see these tasks. This blocks. */
  public synchronized void attached(List<?> tasks) {
    Note.Work work = note.work();
    long end = tasks.stream().mapToLong(task -> ((Number) task).longValue() + 1).max().orElse(0);
    answered(new Note.Work(work.job(), work.step(), work.component(), Math.max(work.tasks(), end)));
    streams.started(tasks.size());
  }

  /** Completes a message of the controller that is in the command's release. This blocks. */
  public void complete(Message message, Release cluster) {
    Completion.apply(message, party, note, cluster);
    relays.foreignAllocations().redirect(message, party.release()).ifPresent(this::runsOn);
  }

  /** In a federation, another cluster may start a job than was asked for it. */
  private synchronized void runsOn(ClusterId cluster) {
    if (!cluster.equals(note.cluster())) {
      note = note.on(cluster);
      answered(note.work());
    }
  }

  /** The command may not know of its job, or may not be able to give it back. */
  public void markTroubled() {
    isTroubled = true;
  }

  /** Opens the stand-ins. Without {@code ends} it has no port for output. This blocks. */
  synchronized void standIn(IoRelay.@Nullable Ends ends) {
    List<Note.Stand> stands = new ArrayList<>();
    for (Note.Stand stand : note.ports()) {
      Consumer<Channel> server =
          stand.use() == Note.Use.STREAMS
              ? streamsTo(stand.listener(), requireNonNull(ends))
              : messagesTo(stand);
      stands.add(
          new Note.Stand(stand.use(), stand.listener(), openBeside(stand.listener(), server)));
    }
    note =
        new Note(
            note.kind(),
            note.release(),
            note.sinceMillis(),
            stands,
            note.work(),
            note.request(),
            note.otherCluster());
  }

  /** Opens the stand-ins that an earlier process had, and tells whether all could be had. */
  synchronized boolean standInAgain() {
    boolean hasAll = true;
    for (Note.Stand stand : note.ports()) {
      List<Channel> standIns = open.get(stand.listener());
      if (standIns != null && stand.standIn() != 0) {
        Optional<Channel> reopened =
            relays.ports().reopen(party.uid(), stand.standIn(), messagesTo(stand));
        reopened.ifPresent(standIns::add);
        hasAll &= reopened.isPresent();
      }
    }
    return hasAll;
  }

  /** Opens a port that closes with this one of the command's. This blocks. */
  synchronized int openBeside(Listener listener, Consumer<Channel> server) {
    List<Channel> standIns = open.get(listener);
    if (standIns == null) {
      throw new Failure(Failure.Kind.UNREACHABLE, "the command has ended");
    }
    Channel standIn = relays.ports().open(party.uid(), server);
    standIns.add(standIn);
    return StandInPorts.numberOf(standIn);
  }

  /** The command asks, for the first time or again on the same ports. This blocks. */
  synchronized void asks(Note.@Nullable Asked request) throws AuthFailure {
    note =
        new Note(
            note.kind(),
            note.release(),
            System.currentTimeMillis(),
            note.ports(),
            note.work(),
            request,
            note.otherCluster());
    write();
  }

  private void write() throws AuthFailure {
    if (!open.isEmpty() || note.kind() == Note.Kind.ALLOCATION) {
      relays.ledger().write(new Ledger.Page(name, party(), note));
    }
  }

  /** The command has closed these. Tells whether it has none left. */
  synchronized boolean close(Set<Listener> closed) {
    for (Listener listener : listeners()) {
      if (closed.contains(listener)) {
        requireNonNull(open.remove(listener))
            .forEach(standIn -> relays.ports().close(party.uid(), standIn));
      }
    }
    return open.isEmpty();
  }

  synchronized void forget() {
    relays.ledger().remove(name);
  }

  /** Ends a step that has lost output with an error. Completes when its command has been told. */
  CompletableFuture<Void> cut(Throwable cause) {
    if (!streams.cut()) {
      return Futures.done();
    }
    Rejection rejection =
        relays.core().refusals().report(cause, party.uid(), party.release(), null, "output");
    Farewell farewell = new Farewell(relays, this);
    CompletableFuture<Void> told = farewell.reportTasksKilled(rejection.text());
    var unused = told.thenCompose(done -> farewell.killStep());
    return told;
  }

  private Consumer<Channel> messagesTo(Note.Stand stand) {
    return relays.serving(
        new CallbackDoor(relays, this, stand, new PmiBarrier(relays, this, stand.listener())));
  }

  private Consumer<Channel> streamsTo(Listener listener, IoRelay.Ends ends) {
    return node -> {
      relays.core().relayed().accept(node);
      node.pipeline().addLast(new IoRelay(relays, this, listener, ends));
    };
  }

  /** Under the site's present keys. */
  Party party() {
    return party.at(relays.core().site().get());
  }

  Note note() {
    return note;
  }

  Streams streams() {
    return streams;
  }

  List<Listener> listeners() {
    return List.copyOf(open.keySet());
  }

  /** The ports that the command has not been seen to close. */
  List<Note.Stand> openPorts() {
    return note.ports().stream().filter(stand -> open.containsKey(stand.listener())).toList();
  }

  boolean isTroubled() {
    return isTroubled || relays.core().refusals().health().hasRefusedSince(began);
  }
}
