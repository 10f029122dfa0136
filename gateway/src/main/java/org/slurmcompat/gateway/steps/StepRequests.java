package org.slurmcompat.gateway.steps;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.meaning.AllocationVariables;
import org.slurmcompat.codecs.meaning.ArrayTaskLookup;
import org.slurmcompat.codecs.meaning.ExactCpus;
import org.slurmcompat.codecs.meaning.StepOverlap;
import org.slurmcompat.codecs.meaning.StepTaskCount;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.forward.Translator;
import org.slurmcompat.gateway.request.Request;
import org.slurmcompat.matrix.Release;

/** Completes a step request with what depends on its job, which no layout can know. */
final class StepRequests {
  private static final int MAX_WAITING_JOBS = 100_000;
  private static final long SHOW_ALL = 0x1;

  private final Translator translator;

  /** The jobs that an srun up to 21.08 has asked for, until it has created its step. */
  private final Cache<Long, Struct> madeBySrun =
      Caffeine.newBuilder().maximumSize(MAX_WAITING_JOBS).build();

  StepRequests(Translator translator) {
    this.translator = translator;
  }

  /** The request in the controller's release. */
  CompletableFuture<Message> translate(Request request, Command command, Target target) {
    Release cluster = target.release();
    Message asked = request.decode();
    CompletableFuture<?> counted =
        StepTaskCount.isOpen(asked.body(), cluster)
            ? countTasks(request, target, asked.body())
            : CompletableFuture.completedFuture(null);
    return counted.thenApply(
        done -> {
          Message step = command.toDaemon(asked, cluster);
          if (StepOverlap.isImplied(command.release(), cluster)) {
            Struct ownJob = madeBySrun.getIfPresent(step.body().number("job_id"));
            ExactCpus.state(step.body(), ownJob, command.release(), cluster);
            if (ownJob == null) {
              StepOverlap.state(step.body());
            }
          }
          return step;
        });
  }

  /** The same for the lookup of the job in which srun is to make its step. */
  CompletableFuture<Message> translateLookup(Request request, Command command, Target target) {
    Message asked = request.decode();
    Struct lookup = asked.body();
    CompletableFuture<?> found = CompletableFuture.completedFuture(null);
    if (ArrayTaskLookup.isOpen(lookup, command.release(), target.release())) {
      Struct array =
          new Struct().set("job_id", lookup.number("job_id")).set("show_flags", SHOW_ALL);
      found =
          translator
              .ask(request, target, new Message("REQUEST_JOB_INFO_SINGLE", array))
              .thenAccept(listing -> ArrayTaskLookup.settle(lookup, listing.body()));
    }
    return found.thenApply(done -> command.toDaemon(asked, target.release()));
  }

  /** Takes note of a reply of the controller to a request for an allocation or a step. */
  void note(Message request, Message reply, Release client, Release cluster) {
    if (!StepOverlap.isImplied(client, cluster)) {
      return;
    }
    if (reply.type().equals("RESPONSE_JOB_STEP_CREATE")) {
      madeBySrun.invalidate(request.body().number("job_id"));
      return;
    }
    List<Struct> asked = request.components();
    List<Struct> granted = reply.components();
    for (int i = 0; i < Math.min(asked.size(), granted.size()); i++) {
      if (AllocationVariables.isFromOldSrun(asked.get(i), client) && granted.get(i).has("job_id")) {
        madeBySrun.put(
            granted.get(i).number("job_id"),
            new Struct()
                .set("cpus_per_task", asked.get(i).number("cpus_per_task"))
                .set("shared", asked.get(i).number("shared")));
      }
    }
  }

  /** If the job cannot be looked up, the count stays open and the controller rejects the step. */
  private CompletableFuture<Void> countTasks(Request request, Target target, Struct step) {
    Struct job = new Struct().set("job_id", step.number("job_id"));
    return translator
        .ask(request, target, new Message("REQUEST_JOB_ALLOCATION_INFO", job))
        .thenAccept(
            reply -> {
              if (reply.type().equals("RESPONSE_JOB_ALLOCATION_INFO")) {
                StepTaskCount.settle(step, request.release(), reply.body());
              }
            });
  }
}
