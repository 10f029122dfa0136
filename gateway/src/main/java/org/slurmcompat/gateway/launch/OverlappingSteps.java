package org.slurmcompat.gateway.launch;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slurmcompat.codecs.meaning.UnheldCpus;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.pipeline.Interpreter;

/**
 * Remembers the steps that are to hold no CPUs, since a controller that {@linkplain UnheldCpus
 * counts them} does not tell them from others. One that is forgotten makes later steps wait, as it
 * does with the cluster's own srun.
 */
final class OverlappingSteps {
  private static final int MOST_REMEMBERED = 10_000;

  private record Id(long job, long step) {}

  private final Set<Id> steps = boundedSet();

  /** Spares the steps of all other jobs a lookup. */
  private final Set<Long> jobs = boundedSet();

  /** Two steps that looked at once would each find that no other holds the job's CPUs. */
  private final Set<Long> jobsLookedAt = ConcurrentHashMap.newKeySet();

  /**
   * The controller's reply to a step request, which this may change.
   *
   * @param asked the request in the client's release
   * @param step the same in the controller's
   * @param send sends the latter as it then stands
   */
  CompletableFuture<Message> ask(
      Struct asked,
      Struct step,
      Interpreter controller,
      Supplier<CompletableFuture<Message>> send) {
    long job = step.number("job_id");
    if (UnheldCpus.holdsNone(asked)) {
      return send.get().thenApply(reply -> remember(job, reply));
    }
    if (UnheldCpus.waitsAnyway(asked) || !jobs.contains(job) || !jobsLookedAt.add(job)) {
      return send.get();
    }
    return Futures.attempt(() -> JobFacts.of(step, controller).holdings())
        .thenCompose(
            found -> {
              found.ifPresent(
                  held -> UnheldCpus.share(step, held, id -> steps.contains(new Id(job, id))));
              return send.get();
            })
        .whenComplete((reply, thrown) -> jobsLookedAt.remove(job));
  }

  private Message remember(long job, Message reply) {
    if (reply.type().equals("RESPONSE_JOB_STEP_CREATE")) {
      steps.add(new Id(job, reply.body().number("step_id")));
      jobs.add(job);
    }
    return reply;
  }

  private static <T> Set<T> boundedSet() {
    return Collections.newSetFromMap(
        Caffeine.newBuilder().maximumSize(MOST_REMEMBERED).<T, Boolean>build().asMap());
  }
}
