package org.slurmcompat.gateway.launch;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.meaning.OddCpus;
import org.slurmcompat.codecs.meaning.StepOverlap;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.matrix.Release;

/**
 * Asks once more, in another way, for a step that was told to wait where the client's release would
 * start it. Only the controller knows what is busy, so this cannot be decided beforehand.
 */
final class BusySteps {
  private BusySteps() {}

  /**
   * The controller's last reply to any request, which this may change.
   *
   * @param send sends the request as it then stands
   */
  static CompletableFuture<Message> ask(
      Message request, Interpreter controller, Supplier<CompletableFuture<Message>> send) {
    if (!request.type().equals("REQUEST_JOB_STEP_CREATE")) {
      return send.get();
    }
    return send.get()
        .thenCompose(
            reply ->
                amend(request.body(), reply, controller)
                    .thenCompose(
                        isAmended ->
                            isAmended ? send.get() : CompletableFuture.completedFuture(reply)));
  }

  /** Spares such a step the first refusal, which would use up a step's number. */
  static CompletableFuture<Void> overlapUnlessFirst(Struct step, JobFacts facts) {
    return facts
        .holdings()
        .thenAccept(
            found -> {
              if (found.filter(held -> held.running().isEmpty()).isEmpty()) {
                StepOverlap.force(step);
              }
            });
  }

  private static CompletableFuture<Boolean> amend(
      Struct step, Message reply, Interpreter controller) {
    Release client = controller.client();
    Release cluster = controller.farEnd().release();
    long busy = Layouts.shipped().table("ErrorCode").number("ESLURM_NODES_BUSY", cluster);
    boolean mayOverlap =
        StepOverlap.isImplied(client, cluster) && StepOverlap.isImpliedOnDemand(step, client);
    if (!Long.valueOf(busy).equals(reply.body().get("return_code"))
        || !(mayOverlap || OddCpus.mayStall(step, cluster))) {
      return CompletableFuture.completedFuture(false);
    }
    return JobFacts.of(step, controller)
        .holdings()
        .thenApply(
            found -> {
              if (mayOverlap && found.filter(held -> held.leaveRoomFor(step)).isPresent()) {
                StepOverlap.force(step);
              } else if (!mayOverlap
                  && found.filter(held -> held.running().isEmpty()).isPresent()) {
                OddCpus.takeWholeNodes(step);
              } else {
                return false;
              }
              return true;
            });
  }
}
