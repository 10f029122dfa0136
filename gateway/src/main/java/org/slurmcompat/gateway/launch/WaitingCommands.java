package org.slurmcompat.gateway.launch;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout.Purpose;
import org.slurmcompat.codecs.steps.ReturnPorts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.callbacks.Carried;
import org.slurmcompat.gateway.callbacks.Carrier;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.ledger.Note;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.gateway.pipeline.Request;

/**
 * Has the carrier keep a command that asks for an allocation or a step, and tells it what came of
 * that.
 */
public record WaitingCommands(ClusterId cluster, Carrier carrier, Executor workers) {
  private static final long NOBODY = 99;

  /**
   * For a command that the daemons can talk to: its job is only noted, in case a restart keeps it
   * from ending that.
   */
  CompletableFuture<Outgoing> watch(Request request, Callable<CompletableFuture<Outgoing>> passOn) {
    return Futures.attempt(() -> carry(request, false))
        .exceptionally(notOnThisHost -> Optional.empty())
        .thenCompose(
            carried ->
                troubling(carried, Futures.attempt(passOn))
                    .thenApplyAsync(
                        reply -> {
                          Body body =
                              new Body(
                                  Body.typeOf(reply.head().header()),
                                  reply.head().header().release(),
                                  reply.body());
                          carried.ifPresent(each -> each.answered(workIn(body)));
                          return reply;
                        },
                        workers));
  }

  /** A reply that is not described still goes to its command. */
  private static Note.Work workIn(Body reply) {
    try {
      return Layouts.shipped().message(reply.type(), reply.release()).isPresent()
          ? workIn(reply.decode())
          : Note.Work.NONE;
    } catch (MalformedMessage notDescribed) {
      return Note.Work.NONE;
    }
  }

  static Note.Work workIn(Message reply) {
    if (reply.type().equals("RESPONSE_JOB_STEP_CREATE")) {
      return new Note.Work(NO_VAL, reply.body().number("step_id"), NO_VAL, 0);
    }
    return reply.components().stream()
        .filter(allocation -> allocation.has("job_id"))
        .map(allocation -> Note.Work.ofJob(allocation.number("job_id")))
        .findFirst()
        .orElse(Note.Work.NONE);
  }

  /**
   * Once a request may have reached the controller, a failure may leave a job that nobody knows of.
   */
  static <T> CompletableFuture<T> troubling(
      Optional<Carried> carried, CompletableFuture<T> outcome) {
    return outcome.whenComplete(
        (reply, thrown) -> {
          if (thrown != null
              && (Failure.is(thrown, Failure.Kind.UNREACHABLE)
                  || Failure.is(thrown, Failure.Kind.STANDBY)
                  || Failure.is(thrown, Failure.Kind.BUSY))) {
            carried.ifPresent(each -> each.answered(Note.Work.NONE));
          } else if (thrown != null) {
            carried.ifPresent(Carried::markTroubled);
          }
        });
  }

  /** Puts the gateway's ports in place of the command's. */
  CompletableFuture<Optional<Carried>> standIn(Request request, Message translated) {
    if (request.purpose() != Purpose.ALLOCATION && request.purpose() != Purpose.STEP) {
      return CompletableFuture.completedFuture(Optional.empty());
    }
    requireOwn(request.party(), translated);
    return carry(request, true)
        .thenApply(
            carried -> {
              carried.ifPresent(each -> ReturnPorts.replace(translated, each::standInFor));
              return carried;
            });
  }

  private CompletableFuture<Optional<Carried>> carry(Request request, boolean standsIn) {
    boolean isStep = request.purpose() == Purpose.STEP;
    Map<Integer, Note.Use> ports = new TreeMap<>();
    for (Struct asked : request.decode().components()) {
      ports.put((int) asked.number(isStep ? "port" : "other_port"), Note.Use.MESSAGES);
      ports.put(isStep ? 0 : (int) asked.number("alloc_resp_port"), Note.Use.GRANT);
    }
    ports.remove(0);
    if (ports.isEmpty()) {
      return CompletableFuture.completedFuture(Optional.empty());
    }
    Note.Kind kind = isStep ? Note.Kind.STEP : Note.Kind.ALLOCATION;
    Note.Asked asked = isStep ? null : Note.Asked.of(request.body());
    return carrier
        .carry(
            request.party(),
            new Carrier.Charge(cluster, kind, ports, standsIn, Note.Work.UNANSWERED, asked, null))
        .thenApply(Optional::of);
  }

  /** Callbacks are for the job's user alone, and the gateway reads them only as the caller. */
  private static void requireOwn(Party party, Message request) {
    for (Struct job : request.components()) {
      long owner = job.number("user_id");
      if (owner != party.uid() && owner != NO_VAL && owner != NOBODY) {
        throw new Refusal("--uid needs the cluster's own salloc or srun");
      }
    }
  }
}
