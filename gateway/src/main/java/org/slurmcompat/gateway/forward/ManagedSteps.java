package org.slurmcompat.gateway.forward;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.layout.MessageLayout.Purpose;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.pipeline.Answer;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.matrix.Release;

/**
 * Finds the steps that a job's own node manages, for a command from before 24.05. A later one asks
 * that node itself.
 */
public record ManagedSteps(Transport transport, Service next, Delivery delivery)
    implements Service {
  private static final String LISTING = "RESPONSE_JOB_STEP_INFO";

  /** Whether the cluster may have step managers, and the command knows of none. */
  public static boolean areUnknownTo(Request request, Target target) {
    return request.release().isBefore(Release.V24_05)
        && target.release().isAtLeast(Release.V24_05)
        && request.party().caller() != null;
  }

  @Override
  public CompletableFuture<Outgoing> serve(Request request, Target target) throws Exception {
    if (request.purpose() != Purpose.LOCATING || !areUnknownTo(request, target)) {
      return next.serve(request, target);
    }
    StepManagerEnd cluster = delivery.managed(request, target, target.release());
    Interpreter interpreter = Interpreter.of(transport, request, cluster);
    Message question = interpreter.forFarEnd(request.decode());
    return interpreter
        .untranslated()
        .ask(question)
        .thenCompose(reply -> withManaged(reply, question, cluster))
        .thenApplyAsync(
            Futures.checked(
                reply -> request.reply(interpreter.forClient(reply, cluster.release()))),
            transport.workers());
  }

  /** As in Slurm's own commands, a node that does not answer adds nothing. */
  private static CompletableFuture<Message> withManaged(
      Message reply, Message question, StepManagerEnd cluster) {
    List<Struct> steps = new ArrayList<>(reply.body().structs("steps"));
    CompletableFuture<Void> asked = Futures.done();
    for (Struct job : reply.body().structs("stepmgr_jobs")) {
      asked =
          asked
              .thenCompose(
                  turn -> {
                    question.body().set("last_update", 0).set("job_id", job.number("job_id"));
                    return cluster.sendTo(
                        String.valueOf(job.text("node")), Body.of(question, cluster.release()));
                  })
              .thenCompose(Answer::message)
              .thenAccept(listing -> steps.addAll(listing.body().structs("steps")))
              .exceptionally(silent -> null);
    }
    return asked.thenApply(
        all -> {
          if (reply.type().equals(LISTING)) {
            reply.body().set("steps", steps).set("step_count", steps.size());
          }
          return reply;
        });
  }
}
