package org.slurmcompat.gateway.callbacks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.gateway.net.Futures;

/**
 * The connections on which a step's nodes send their output. A command ends once it knows that all
 * tasks have, so the word of the last one waits for the output: it must not overtake that, and must
 * not have been given if the gateway dies with some of it undelivered.
 */
final class Streams {
  private final List<CompletableFuture<Void>> held = new ArrayList<>();
  private int nodes;
  private int joined;
  private int open;
  private long running;
  private boolean hasFailedTask;
  private boolean isOverdue;
  private boolean isCut;

  /** A node has reported its tasks, and has connected before that. */
  void started(long tasks) {
    change(
        () -> {
          nodes++;
          running += tasks;
        });
  }

  /** A node's connection has reached the command. */
  void joined(CompletableFuture<?> delivered) {
    change(
        () -> {
          joined++;
          open++;
        });
    Futures.whenDone(delivered, unused -> change(() -> open--));
  }

  /** Completes when the command may hear of these tasks' end. */
  CompletableFuture<Void> exited(long tasks, long status) {
    CompletableFuture<Void> turn = new CompletableFuture<>();
    change(
        () -> {
          running -= tasks;
          hasFailedTask |= status != 0;
          held.add(turn);
        });
    return turn;
  }

  /** The output has had its moment. */
  void hurry() {
    change(() -> isOverdue = true);
  }

  /** Whether a node that has reported tasks has no connection to the command. */
  synchronized boolean lacksOne() {
    return joined < nodes;
  }

  /** From now on no word of success passes. Tells whether this is news. */
  synchronized boolean cut() {
    boolean wasWhole = !isCut;
    isCut = true;
    return wasWhole;
  }

  synchronized boolean areFlowing() {
    return running > 0 || open > 0 || nodes == 0 || !held.isEmpty();
  }

  private void change(Runnable change) {
    List<CompletableFuture<Void>> due = new ArrayList<>();
    synchronized (this) {
      change.run();
      // The exit code of a step that failed promises nothing, and its user may be in a hurry.
      if (!isCut && (running > 0 || (!lacksOne() && (open == 0 || (hasFailedTask && isOverdue))))) {
        due.addAll(held);
        held.clear();
      }
    }
    due.forEach(turn -> turn.complete(null));
  }
}
