package org.slurmcompat.gateway.callbacks;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.ledger.Note;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Retry;
import org.slurmcompat.gateway.pipeline.Rejection;

/** Tells a command that the gateway could not see it through, and has the controller clean up. */
record Farewell(Relays relays, Carried carried) {
  private static final Logger LOG = LoggerFactory.getLogger(Farewell.class);
  private static final long KILLED = 9;
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(5);

  /** An hour of a controller that is down. */
  private static final int ATTEMPTS = 720;

  /** Reports every task as killed, which ends srun or sattach with an error. */
  CompletableFuture<Void> reportTasksKilled(String reason) {
    Note.Work work = carried.note().work();
    Struct killed =
        work.fields()
            .set("wait_status", KILLED)
            .set("task_count", work.tasks())
            .set("task_ids", LongStream.range(0, work.tasks()).boxed().toList());
    return tell(Messenger.error(work.job(), reason + "; the step's output is incomplete"))
        .thenCompose(told -> tell(new Message("MESSAGE_TASK_EXIT", killed)));
  }

  /** Makes that report true. */
  CompletableFuture<Void> killStep() {
    Note note = carried.note();
    // An srun that still waits for its tasks to start heeds only this.
    return tell(new Message("SRUN_JOB_COMPLETE", note.work().fields()))
        .thenCompose(
            told ->
                note.kind() == Note.Kind.LAUNCH
                    ? insist(() -> relays.followUps().killStep(carried.party(), note))
                    : Futures.done());
  }

  /** Ends an allocation, if it has not ended, and tells its command. */
  CompletableFuture<Void> revoke() {
    Note.Work work = carried.note().work();
    return release()
        .thenCompose(
            released ->
                tell(
                    Messenger.error(
                        work.job(),
                        "job %d ended, or missed its start, while the gateway restarted"
                            .formatted(work.job()))))
        .thenCompose(told -> tell(new Message("SRUN_JOB_COMPLETE", work.fields())));
  }

  CompletableFuture<Void> release() {
    return insist(() -> relays.followUps().release(carried.party(), carried.note()));
  }

  CompletableFuture<Void> releaseUnanswered(long lost) {
    return insist(
        () -> relays.followUps().releaseUnanswered(carried.party(), carried.note(), lost));
  }

  /**
   * A command that cannot be reached has ended. One that waits for a grant reads one message there.
   */
  private CompletableFuture<Void> tell(Message message) {
    boolean isLast = message.type().equals("SRUN_JOB_COMPLETE");
    CompletableFuture<Void> told = Futures.done();
    for (Note.Stand stand : carried.openPorts()) {
      if (stand.use() == Note.Use.MESSAGES || (stand.use() == Note.Use.GRANT && isLast)) {
        told =
            told.thenCompose(
                    before -> relays.messenger().send(carried.party(), stand.listener(), message))
                .exceptionally(ended -> null);
      }
    }
    return told;
  }

  private CompletableFuture<Void> insist(Callable<CompletableFuture<Void>> followUp) {
    return Retry.run(
            followUp,
            (cause, attempts) ->
                cause instanceof Failure && attempts < ATTEMPTS
                    ? Optional.of(RETRY_PAUSE)
                    : Optional.empty(),
            relays.core().transport().workers())
        .exceptionally(
            thrown -> {
              LOG.warn(
                  "cannot clean up after job {} of uid {}: {}",
                  carried.note().work().job(),
                  carried.party().uid(),
                  Rejection.of(thrown).text());
              return null;
            });
  }
}
