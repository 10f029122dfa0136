package org.slurmcompat.gateway.launch;

import static org.slurmcompat.codecs.meaning.ShowFlags.SHOW_ALL;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.slurmcompat.codecs.layout.MessageLayout.Purpose;
import org.slurmcompat.codecs.meaning.AllocationVariables;
import org.slurmcompat.codecs.meaning.ArrayTaskLookup;
import org.slurmcompat.codecs.meaning.ExactCpus;
import org.slurmcompat.codecs.meaning.RecountedTasks;
import org.slurmcompat.codecs.meaning.StepOverlap;
import org.slurmcompat.codecs.meaning.StepTaskCount;
import org.slurmcompat.codecs.meaning.TypedLine;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.gateway.site.Selection;
import org.slurmcompat.matrix.Release;

/** Completes a step request with what depends on its job, which no layout can know. */
record StepRequests(OwnJobs ownJobs, Executor workers) {

  /** The request in the controller's release. */
  CompletableFuture<Message> translate(Message asked, Interpreter controller, Selection site) {
    return restoreLine(asked.body(), controller)
        .thenCompose(done -> complete(asked, controller, site));
  }

  private CompletableFuture<Void> restoreLine(Struct step, Interpreter controller) {
    if (!TypedLine.isMissed(controller.client(), controller.farEnd().release())) {
      return Futures.done();
    }
    return RunningSruns.wordsOf(step.number("srun_pid"), controller.sender().uid())
        .thenAcceptAsync(
            found -> found.ifPresent(words -> TypedLine.restore(step, words)), workers);
  }

  private CompletableFuture<Message> complete(
      Message asked, Interpreter controller, Selection site) {
    JobFacts facts = JobFacts.of(asked.body(), controller);
    CompletableFuture<?> counted =
        StepTaskCount.isOpen(asked.body(), controller.farEnd().release())
            ? StepSizes.countTasks(asked.body(), controller, facts)
            : StepSizes.inheritCpus(asked.body(), controller, facts, site);
    return counted
        .thenCompose(done -> StepSizes.recountTasks(asked.body(), controller, facts))
        .thenCompose(done -> StepSizes.disinheritCpus(asked.body(), controller, facts))
        .thenComposeAsync(done -> translateCounted(asked, controller, facts), workers)
        .thenCompose(step -> StepSizes.fitted(asked, step, controller, facts, site));
  }

  /** Adds what depends on whether the same srun made the job. This blocks. */
  private CompletableFuture<Message> translateCounted(
      Message asked, Interpreter controller, JobFacts facts) {
    Release client = controller.client();
    Release cluster = controller.farEnd().release();
    Struct ownJob =
        knowsOwnJobs(controller)
            ? ownJobs.find(controller.sender().uid(), asked.body().number("job_id"))
            : null;
    if (ownJob != null && RecountedTasks.isOpen(client, cluster)) {
      RecountedTasks.undo(asked.body(), ownJob, client);
    }
    Message step = controller.forFarEnd(asked);
    if (!StepOverlap.isImplied(client, cluster)) {
      return CompletableFuture.completedFuture(step);
    }
    ExactCpus.state(step.body(), ownJob, client, cluster);
    if (ownJob != null) {
      return CompletableFuture.completedFuture(step);
    }
    return StepSizes.confine(asked.body(), step.body(), controller, facts)
        .thenCompose(done -> StepSizes.reckonMemory(asked.body(), step.body(), controller, facts))
        .thenCompose(reckoned -> stateOverlap(step.body(), client, facts))
        .thenApply(stated -> step);
  }

  private static CompletableFuture<Void> stateOverlap(Struct step, Release client, JobFacts facts) {
    StepOverlap.state(step, client);
    return StepOverlap.holdsIfFirst(step, client)
        ? BusySteps.overlapUnlessFirst(step, facts)
        : Futures.done();
  }

  /** The same for the lookup of the job in which srun is to make its step. */
  CompletableFuture<Message> translateLookup(Message asked, Interpreter controller) {
    Struct lookup = asked.body();
    CompletableFuture<?> found = Futures.done();
    if (asked.type().equals("REQUEST_HET_JOB_ALLOC_INFO")
        && ArrayTaskLookup.isOpen(lookup, controller.client(), controller.farEnd().release())) {
      Struct array =
          new Struct().set("job_id", lookup.number("job_id")).set("show_flags", SHOW_ALL);
      found =
          controller
              .ask(new Message("REQUEST_JOB_INFO_SINGLE", array))
              .thenAccept(listing -> ArrayTaskLookup.settle(lookup, listing.body()));
    }
    return found.thenApply(done -> controller.forFarEnd(asked));
  }

  /**
   * Takes note of the controller's reply to a request for an allocation or a step. This blocks.
   *
   * @param sent the request in the controller's release
   */
  void note(Request request, Message sent, Message reply, Interpreter controller) {
    if (!knowsOwnJobs(controller)) {
      return;
    }
    if (reply.type().equals("RESPONSE_JOB_STEP_CREATE")) {
      ownJobs.remove(controller.sender().uid(), sent.body().number("job_id"));
    } else if (request.purpose() == Purpose.ALLOCATION) {
      noteJobs(request, sent, reply, controller);
    }
  }

  private void noteJobs(Request request, Message sent, Message reply, Interpreter controller) {
    Release client = controller.client();
    boolean recounts = RecountedTasks.isOpen(client, controller.farEnd().release());
    List<Struct> asked = (recounts ? request.decode() : sent).components();
    List<Struct> granted = reply.components();
    for (int i = 0; i < Math.min(asked.size(), granted.size()); i++) {
      Struct job = asked.get(i);
      boolean shapesStep =
          recounts ? RecountedTasks.mayFollow(job) : AllocationVariables.isFromOldSrun(job, client);
      if (shapesStep && granted.get(i).has("job_id")) {
        ownJobs.add(controller.sender().uid(), granted.get(i).number("job_id"), job);
      }
    }
  }

  /** Whether a step of this pair depends on what its srun asked for its own job. */
  private static boolean knowsOwnJobs(Interpreter controller) {
    Release cluster = controller.farEnd().release();
    return StepOverlap.isImplied(controller.client(), cluster)
        || RecountedTasks.isOpen(controller.client(), cluster);
  }
}
