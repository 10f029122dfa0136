package org.slurmcompat.gateway.launch;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slurmcompat.codecs.emulation.ErrorNames;
import org.slurmcompat.codecs.meaning.LeftoverCpus;
import org.slurmcompat.codecs.meaning.OddCpus;
import org.slurmcompat.codecs.meaning.StepOverlap;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.matrix.Release;

/**
 * Asks once more, in another way, for a step that the controller lets wait or rejects because of
 * the steps beside it. Only the controller knows what is busy, so this cannot be decided
 * beforehand.
 */
final class BusySteps {
  static final String BUSY = "ESLURM_NODES_BUSY";

  private BusySteps() {}

  /**
   * The controller's last reply to a step request, which this may change.
   *
   * @param asked the request in the client's release
   * @param step the same in the controller's
   * @param send sends the latter as it then stands
   */
  static CompletableFuture<Message> ask(
      Struct asked,
      Struct step,
      Interpreter controller,
      Supplier<CompletableFuture<Message>> send) {
    return send.get()
        .thenCompose(
            reply ->
                amend(asked, step, ErrorNames.of(reply, controller.farEnd().release()), controller)
                    .thenCompose(
                        isAmended ->
                            isAmended ? send.get() : CompletableFuture.completedFuture(reply)))
        .thenCompose(reply -> ImpossibleSteps.reject(step, reply, controller));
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
      Struct asked, Struct step, String error, Interpreter controller) {
    Release client = controller.client();
    Release cluster = controller.farEnd().release();
    if (!error.equals(BUSY)) {
      boolean isRejectedForLeftovers =
          LeftoverCpus.ERRORS.contains(error)
              && LeftoverCpus.isConfinedByClientAlone(asked, step, client, cluster);
      if (isRejectedForLeftovers) {
        LeftoverCpus.decline(step);
      }
      return CompletableFuture.completedFuture(isRejectedForLeftovers);
    }
    JobFacts facts = JobFacts.of(step, controller);
    if (StepOverlap.isImplied(client, cluster) && StepOverlap.isImpliedOnDemand(step, client)) {
      return amendIf(
          facts.holdings(), held -> held.leaveRoomFor(step), () -> StepOverlap.force(step));
    }
    CompletableFuture<Boolean> isTooLarge =
        LeftoverCpus.mayHideExcess(asked, step, client, cluster)
            ? amendIf(
                facts.job(),
                job -> LeftoverCpus.exceedsJob(step, job),
                () -> LeftoverCpus.decline(step))
            : CompletableFuture.completedFuture(false);
    return isTooLarge.thenCompose(
        isAmended ->
            isAmended || !OddCpus.mayStall(step, cluster)
                ? isTooLarge
                : amendIf(
                    facts.holdings(),
                    held -> held.running().isEmpty(),
                    () -> OddCpus.takeWholeNodes(step)));
  }

  private static <T> CompletableFuture<Boolean> amendIf(
      CompletableFuture<Optional<T>> lookup, Predicate<T> test, Runnable change) {
    return lookup.thenApply(
        found -> {
          Optional<T> passed = found.filter(test);
          passed.ifPresent(each -> change.run());
          return passed.isPresent();
        });
  }
}
