package org.slurmcompat.gateway.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slurmcompat.codecs.meaning.CountedThreads;
import org.slurmcompat.codecs.meaning.CpusFromVariable;
import org.slurmcompat.codecs.meaning.CpusOfOldStep;
import org.slurmcompat.codecs.meaning.CpusPerGpu;
import org.slurmcompat.codecs.meaning.InheritedCpus;
import org.slurmcompat.codecs.meaning.InheritedGpuTasks;
import org.slurmcompat.codecs.meaning.InheritedThreads;
import org.slurmcompat.codecs.meaning.LastThreads;
import org.slurmcompat.codecs.meaning.OddCpus;
import org.slurmcompat.codecs.meaning.OverlappingMemory;
import org.slurmcompat.codecs.meaning.OverriddenCpusPerGpu;
import org.slurmcompat.codecs.meaning.ShareOfExactStep;
import org.slurmcompat.codecs.meaning.StepFit;
import org.slurmcompat.codecs.meaning.StepTaskCount;
import org.slurmcompat.codecs.meaning.StepWithoutGres;
import org.slurmcompat.codecs.meaning.TaskMemory;
import org.slurmcompat.codecs.meaning.TasksBeyondCores;
import org.slurmcompat.codecs.meaning.TasksOfIdleThreads;
import org.slurmcompat.codecs.meaning.TasksOfOtherNodes;
import org.slurmcompat.codecs.meaning.TasksPerCore;
import org.slurmcompat.codecs.meaning.UnfittingCpus;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.gateway.site.Selection;
import org.slurmcompat.matrix.Release;

/**
 * Holds a step against the CPUs of its job. If the job cannot be looked up, the request stays as it
 * is, and the controller says why.
 */
final class StepSizes {
  private StepSizes() {}

  /** For a step request of the client's release. */
  static CompletableFuture<Void> countTasks(Struct step, Interpreter controller, JobFacts facts) {
    Release client = controller.client();
    Release cluster = controller.farEnd().release();
    CompletableFuture<Void> limited =
        TasksBeyondCores.isOpen(step, cluster)
            ? withAllocationAndNode(
                facts, (allocation, node) -> TasksBeyondCores.avoid(step, client, node))
            : Futures.done();
    return limited.thenCompose(
        done ->
            StepTaskCount.isOpen(step, cluster)
                ? withUsableShare(
                    step,
                    facts,
                    (allocation, share) -> StepTaskCount.settle(step, client, allocation, share))
                : limited);
  }

  /** Likewise. */
  static CompletableFuture<Void> inheritCpus(
      Struct step, Interpreter controller, JobFacts facts, Selection site) {
    Release client = controller.client();
    Release cluster = controller.farEnd().release();
    if (!site.addsCpusForMemory() && ShareOfExactStep.isOpen(step, client, cluster)) {
      return withJobAndUsableShare(
          step,
          facts,
          (job, allocation, share) ->
              ShareOfExactStep.settle(step, client, cluster, job, allocation, share));
    }
    if (!InheritedCpus.isOpen(step, client, cluster)) {
      return Futures.done();
    }
    return InheritedCpus.reckonsMemoryByRequest(cluster)
        ? withJobAndAllocation(
            facts,
            (job, allocation) -> InheritedCpus.settleIfFitting(step, client, job, allocation))
        : ifFound(facts.job(), job -> InheritedCpus.settle(step, client, job));
  }

  /** Likewise. */
  static CompletableFuture<Void> recountTasks(Struct step, Interpreter controller, JobFacts facts) {
    Release client = controller.client();
    Release cluster = controller.farEnd().release();
    if (TasksOfIdleThreads.isOpen(step, client, cluster)) {
      return withJobAndUsableShare(
          step,
          facts,
          (job, allocation, share) ->
              TasksOfIdleThreads.recount(step, client, job, allocation, share));
    }
    if (InheritedGpuTasks.isOpen(step, client)) {
      return ifFound(facts.job(), job -> InheritedGpuTasks.limit(step, client, job));
    }
    if (!TasksOfOtherNodes.isOpen(step, client, cluster)) {
      return Futures.done();
    }
    return withJobAndAllocation(
        facts,
        (job, allocation) -> TasksOfOtherNodes.recount(step, client, cluster, job, allocation));
  }

  /** Likewise, once the step has a count of tasks. */
  static CompletableFuture<Void> disinheritCpus(
      Struct step, Interpreter controller, JobFacts facts) {
    Release client = controller.client();
    if (!UnfittingCpus.isOpen(step, client, controller.farEnd().release())) {
      return Futures.done();
    }
    return withUsableShare(
        step, facts, (allocation, share) -> UnfittingCpus.drop(step, client, allocation, share));
  }

  /** For a step request in both releases, inside another command's job. */
  static CompletableFuture<Void> confine(
      Struct asked, Struct step, Interpreter controller, JobFacts facts) {
    Release cluster = controller.farEnd().release();
    return CpusOfOldStep.isOpen(asked, controller.client())
        ? ifFound(facts.job(), job -> CpusOfOldStep.confine(step, cluster, job))
        : Futures.done();
  }

  /** Likewise. */
  static CompletableFuture<Void> reckonMemory(
      Struct asked, Struct step, Interpreter controller, JobFacts facts) {
    Release cluster = controller.farEnd().release();
    return TaskMemory.isOpen(step, controller.client(), cluster)
        ? withJobAndAllocation(
            facts, (job, allocation) -> TaskMemory.settle(asked, step, cluster, job, allocation))
        : Futures.done();
  }

  /** For the same request in both releases. Most steps need nothing, and so no lookup. */
  static CompletableFuture<Message> fitted(
      Message asked, Message step, Interpreter controller, JobFacts facts, Selection site) {
    Release client = controller.client();
    Release cluster = controller.farEnd().release();
    Struct typed = asked.body();
    Struct sent = step.body();
    StepWithoutGres.settle(typed, sent, client, cluster);
    CpusPerGpu.confine(sent, client, cluster);
    CpusFromVariable.drop(typed, sent, client, cluster);
    List<Supplier<CompletableFuture<Void>>> work = new ArrayList<>();
    if (CpusPerGpu.mayLackCores(typed, sent, client, cluster)) {
      work.add(() -> ifFound(facts.job(), job -> CpusPerGpu.releaseIfLackingCores(sent, job)));
    }
    if (OddCpus.mayStall(sent, cluster)) {
      work.add(() -> findCores(sent, facts));
    }
    if (LastThreads.mayBeLeft(typed, sent, client, cluster)) {
      work.add(
          () ->
              withAllocationAndNode(
                  facts, (allocation, node) -> LastThreads.hold(sent, allocation, node)));
    }
    if (StepFit.isOpen(typed, sent, client, cluster)) {
      work.add(() -> withAllocation(facts, allocation -> fit(typed, sent, allocation, facts)));
    }
    if (CountedThreads.isMissed(typed, sent, client, cluster)) {
      work.add(() -> limitThreads(typed, sent, cluster, facts));
    }
    if (OverriddenCpusPerGpu.mayHideTasks(sent, client, cluster)) {
      work.add(
          () ->
              ifFound(
                  facts.allocation(), each -> OverriddenCpusPerGpu.dropIfExceeding(sent, each)));
    }
    // srun inherits a limit that was typed, and not the one that a site gives every job.
    if (!site.limitsTasksPerCore() && TasksPerCore.mayBeInherited(sent, client, cluster)) {
      work.add(() -> ifFound(facts.job(), job -> TasksPerCore.inherit(sent, job)));
    }
    TasksPerCore.typed(typed, sent, client, cluster)
        .ifPresent(
            limit ->
                work.add(
                    () ->
                        withAllocationAndNode(
                            facts,
                            (allocation, node) ->
                                TasksPerCore.limitIfFitting(sent, limit, allocation, node))));
    if (InheritedThreads.isOpen(client, cluster)) {
      work.add(() -> ifFound(facts.job(), job -> InheritedThreads.inherit(sent, job)));
    }
    if (InheritedCpus.isHidden(sent, client, cluster)) {
      work.add(() -> ifFound(facts.job(), job -> InheritedCpus.reveal(typed, sent, cluster, job)));
    }
    CompletableFuture<Void> done = Futures.done();
    for (Supplier<CompletableFuture<Void>> next : work) {
      done = done.thenCompose(before -> next.get());
    }
    return done.thenApply(all -> step);
  }

  private static CompletableFuture<Void> ifFound(
      CompletableFuture<Optional<Struct>> lookup, Consumer<Struct> work) {
    return lookup.thenAccept(found -> found.ifPresent(work));
  }

  private static CompletableFuture<Void> withAllocation(
      JobFacts facts, Function<Struct, CompletableFuture<Void>> work) {
    return facts.allocation().thenCompose(found -> found.map(work).orElseGet(Futures::done));
  }

  private static CompletableFuture<Void> withJobAndAllocation(
      JobFacts facts, BiConsumer<Struct, Struct> work) {
    return withAllocation(
        facts, allocation -> ifFound(facts.job(), job -> work.accept(job, allocation)));
  }

  private static CompletableFuture<Void> withAllocationAndNode(
      JobFacts facts, BiConsumer<Struct, Struct> work) {
    return withAllocation(
        facts,
        allocation ->
            ifFound(
                facts.node(StepTaskCount.firstNode(allocation)),
                node -> work.accept(allocation, node)));
  }

  /** The work gets the allocation, and the share of its CPUs that this step may use. */
  private static CompletableFuture<Void> withUsableShare(
      Struct step, JobFacts facts, BiConsumer<Struct, Double> work) {
    return withAllocation(
        facts,
        allocation ->
            usableShare(step, allocation, facts)
                .thenAccept(share -> work.accept(allocation, share)));
  }

  private interface SizedWork {
    void run(Struct job, Struct allocation, double usableShare);
  }

  /** Like {@link #withUsableShare}, with the job too. */
  private static CompletableFuture<Void> withJobAndUsableShare(
      Struct step, JobFacts facts, SizedWork work) {
    return withAllocation(
        facts,
        allocation ->
            usableShare(step, allocation, facts)
                .thenCompose(
                    share -> ifFound(facts.job(), job -> work.run(job, allocation, share))));
  }

  private static CompletableFuture<Void> fit(
      Struct asked, Struct step, Struct allocation, JobFacts facts) {
    StepFit.settle(step, allocation);
    return OverlappingMemory.isLeftOut(asked, step)
        ? ifFound(facts.job(), job -> OverlappingMemory.keepExcess(asked, step, job, allocation))
        : Futures.done();
  }

  private static CompletableFuture<Void> limitThreads(
      Struct asked, Struct step, Release cluster, JobFacts facts) {
    return withUsableShare(
        asked,
        facts,
        (allocation, share) ->
            CountedThreads.restoreIfFitting(asked, step, cluster, allocation, share));
  }

  private static CompletableFuture<Void> findCores(Struct step, JobFacts facts) {
    return withAllocationAndNode(
        facts,
        (allocation, node) -> {
          if (OddCpus.lacksCores(step, allocation, node)) {
            OddCpus.takeWholeNodes(step);
          }
        });
  }

  private static CompletableFuture<Double> usableShare(
      Struct step, Struct allocation, JobFacts facts) {
    if (!StepTaskCount.limitsThreads(step)) {
      return CompletableFuture.completedFuture(1.0);
    }
    return facts
        .job()
        .thenCombine(
            facts.node(StepTaskCount.firstNode(allocation)),
            (job, node) ->
                job.isEmpty() || node.isEmpty()
                    ? 1.0
                    : StepTaskCount.usableShare(step, allocation, job.get(), node.get()));
  }
}
