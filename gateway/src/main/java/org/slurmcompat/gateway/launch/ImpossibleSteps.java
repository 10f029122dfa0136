package org.slurmcompat.gateway.launch;

import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.slurmcompat.codecs.emulation.ErrorNames;
import org.slurmcompat.codecs.meaning.AbsentGres;
import org.slurmcompat.codecs.meaning.ExcessMemory;
import org.slurmcompat.codecs.meaning.MissingGpus;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.matrix.Release;

/** Answers a step that its job can never run as a controller of the client's release would. */
final class ImpossibleSteps {
  private ImpossibleSteps() {}

  /** The reply to a step request of the controller's release, or a rejection in its place. */
  static CompletableFuture<Message> reject(Struct step, Message reply, Interpreter controller) {
    return rejectIfStalled(step, reply, controller)
        .thenCompose(each -> nameExcessMemory(step, each, controller));
  }

  private static CompletableFuture<Message> rejectIfStalled(
      Struct step, Message reply, Interpreter controller) {
    Release cluster = controller.farEnd().release();
    if (!ErrorNames.of(reply, cluster).equals(BusySteps.BUSY)) {
      return CompletableFuture.completedFuture(reply);
    }
    Predicate<Struct> lacksGres;
    if (MissingGpus.mayStall(step, controller.client(), cluster)) {
      lacksGres = job -> MissingGpus.stalls(step, cluster, job);
    } else if (AbsentGres.mayStall(step, controller.client(), cluster)) {
      lacksGres = job -> AbsentGres.stalls(step, cluster, job);
    } else {
      return CompletableFuture.completedFuture(reply);
    }
    return JobFacts.of(step, controller)
        .jobInDetail()
        .thenApply(
            found ->
                found.filter(lacksGres).isPresent()
                    ? ErrorNames.reply(MissingGpus.ERROR, cluster)
                    : reply);
  }

  private static CompletableFuture<Message> nameExcessMemory(
      Struct step, Message reply, Interpreter controller) {
    Release cluster = controller.farEnd().release();
    if (!ExcessMemory.mayExplain(
        ErrorNames.of(reply, cluster), step, controller.client(), cluster)) {
      return CompletableFuture.completedFuture(reply);
    }
    JobFacts facts = JobFacts.of(step, controller);
    return facts
        .job()
        .thenCombine(
            facts.allocation(),
            (job, allocation) ->
                job.isPresent()
                        && allocation.isPresent()
                        && ExcessMemory.exceeds(
                            step.number("pn_min_memory"), step, job.get(), allocation.get())
                    ? ErrorNames.reply(ExcessMemory.ERROR, cluster)
                    : reply);
  }
}
