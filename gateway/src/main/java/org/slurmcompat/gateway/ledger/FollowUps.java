package org.slurmcompat.gateway.ledger;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.meaning.ShowFlags.SHOW_ALL;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.Table;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.controller.Query;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.pipeline.Answer;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.gateway.pipeline.Party;

/**
 * Asks the controller about the job of a note, and ends it, as the note's user. It first makes sure
 * that the job is that one, since a controller reuses numbers.
 */
public record FollowUps(
    Core core, Function<ClusterId, CompletableFuture<Target>> controllers, Ledger ledger) {
  private static final Logger LOG = LoggerFactory.getLogger(FollowUps.class);
  private static final long SIGKILL = 9;

  /** How far a job's time of submission may lie from its request's, where its number is known. */
  private static final long LEEWAY_SECONDS = 300;

  /** How far a job has come. */
  public enum State {
    WAITING,
    GRANTED,
    ENDED
  }

  /** A job that has not ended, and how many seconds after the note's request it was submitted. */
  private record Job(Struct fields, boolean isWaiting, long delay) {
    long id() {
      return fields.number("job_id");
    }
  }

  public CompletableFuture<State> state(Party party, Note note) {
    long id = note.work().job();
    Struct question = new Struct().set("job_id", id).set("show_flags", SHOW_ALL);
    boolean isSubmitted = note.kind() == Note.Kind.ALLOCATION;
    return jobs(party, note, new Message("REQUEST_JOB_INFO_SINGLE", question))
        .thenApply(
            jobs ->
                jobs.stream()
                    .filter(job -> job.id() == id && job.delay <= LEEWAY_SECONDS)
                    .filter(
                        job ->
                            !isSubmitted
                                || (job.delay >= -LEEWAY_SECONDS && isAsked(job, party, note)))
                    .map(job -> job.isWaiting ? State.WAITING : State.GRANTED)
                    .findFirst()
                    .orElse(State.ENDED));
  }

  /** Gives back the nodes of an allocation, unless it has ended. */
  public CompletableFuture<Void> release(Party party, Note note) {
    return state(party, note)
        .thenCompose(
            state ->
                state == State.ENDED ? Futures.done() : complete(party, note, note.work().job()));
  }

  /**
   * The same for requests whose answers were lost. Their jobs are told by user, session, name and
   * time, and are left alone if more fit than were asked for.
   *
   * @param lost how many requests like this one were cut off
   */
  public CompletableFuture<Void> releaseUnanswered(Party party, Note note, long lost) {
    Struct question = new Struct().set("user_id", party.uid()).set("show_flags", SHOW_ALL);
    long longestDelay = party.site().messageTimeout().toSeconds();
    return jobs(party, note, new Message("REQUEST_JOB_USER_INFO", question))
        .thenComposeAsync(
            Futures.checked(
                jobs -> {
                  Set<Long> noted =
                      ledger.allNotes().stream()
                          .filter(other -> other.cluster().equals(note.cluster()))
                          .map(other -> other.work().job())
                          .collect(Collectors.toSet());
                  List<Long> orphans =
                      jobs.stream()
                          .filter(
                              job ->
                                  job.delay >= -1
                                      && job.delay <= longestDelay
                                      && isAsked(job, party, note))
                          .filter(job -> isLeader(job.fields))
                          .map(Job::id)
                          .filter(id -> !noted.contains(id))
                          .toList();
                  if (orphans.size() > lost) {
                    LOG.warn(
                        "one of the jobs {} of uid {} may have lost its command in a restart",
                        orphans,
                        party.uid());
                    return Futures.done();
                  }
                  return CompletableFuture.allOf(
                      orphans.stream()
                          .map(id -> complete(party, note, id))
                          .toArray(CompletableFuture<?>[]::new));
                }),
            core.transport().workers());
  }

  public CompletableFuture<Void> killStep(Party party, Note note) {
    Message kill =
        new Message("REQUEST_CANCEL_JOB_STEP", note.work().fields().set("signal", SIGKILL));
    return state(party, note)
        .thenCompose(
            state ->
                state == State.ENDED
                    ? Futures.done()
                    : ask(party, note, kill).thenAccept(answer -> {}));
  }

  private CompletableFuture<Void> complete(Party party, Note note, long job) {
    Struct cancelled = new Struct().set("job_id", job).set("exit_status", NO_VAL);
    return ask(party, note, new Message("REQUEST_COMPLETE_JOB_ALLOCATION", cancelled))
        .thenAccept(
            answer -> {
              if (answer.isSuccess()) {
                LOG.info(
                    "released job {} of uid {}, whose command could not do so", job, party.uid());
              }
            });
  }

  private static boolean isLeader(Struct job) {
    return job.number("het_job_id") == 0 || job.number("het_job_id") == job.number("job_id");
  }

  private static boolean isAsked(Job job, Party party, Note note) {
    Struct asked = note.decodeRequest().orElseThrow().components().get(0);
    Struct fields = job.fields;
    return fields.number("user_id") == party.uid()
        && fields.number("batch_flag") == 0
        && fields.number("alloc_sid") == asked.number("alloc_sid")
        // With the number known, a job may well have been renamed.
        && (note.work().job() != 0 || Objects.equals(fields.text("name"), asked.text("name")));
  }

  private CompletableFuture<List<Job>> jobs(Party party, Note note, Message question) {
    return ask(party, note, question)
        .thenCompose(
            answer -> {
              if (answer.isReturnCode("ESLURM_INVALID_JOB_ID")) {
                return CompletableFuture.completedFuture(List.of());
              }
              if (!answer.type().equals("RESPONSE_JOB_INFO")) {
                throw new Failure(Failure.Kind.REJECTED, "the controller lists no jobs");
              }
              return answer.map(body -> unended(body, note));
            });
  }

  /** A listing bears the controller's time, so the two hosts' clocks need not agree. */
  private static List<Job> unended(Body listing, Note note) {
    Struct body = listing.decode().body();
    long asked =
        body.number("last_update") - (System.currentTimeMillis() - note.sinceMillis() + 999) / 1000;
    Table states = Layouts.shipped().table("JobState");
    long waiting = states.number("JOB_PENDING", listing.release());
    long firstEnded = states.number("JOB_COMPLETE", listing.release());
    return body.structs("jobs").stream()
        .filter(job -> baseState(job) < firstEnded)
        .map(job -> new Job(job, baseState(job) == waiting, job.number("submit_time") - asked))
        .toList();
  }

  private static long baseState(Struct job) {
    return job.number("job_state") & 0xff;
  }

  private CompletableFuture<Answer> ask(Party noted, Note note, Message question) {
    Party party = noted.at(core.site().get());
    return controllers
        .apply(note.cluster())
        .thenCompose(
            target -> new Query(core.transport(), party, party.onFollowUp(), target).ask(question))
        .thenApply(
            answer -> {
              if (answer.saysStandby() || answer.isReturnCode("SLURMCTLD_COMMUNICATIONS_BACKOFF")) {
                throw new Failure(Failure.Kind.BUSY, "the controller did not take the request");
              }
              return answer;
            });
  }
}
