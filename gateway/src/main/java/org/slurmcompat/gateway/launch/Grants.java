package org.slurmcompat.gateway.launch;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout.Purpose;
import org.slurmcompat.codecs.steps.CarriedCredential;
import org.slurmcompat.codecs.steps.ReturnPorts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.callbacks.Carried;
import org.slurmcompat.gateway.callbacks.Carrier;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.forward.Delivery;
import org.slurmcompat.gateway.ledger.Note;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.nodes.CloudAddresses;
import org.slurmcompat.gateway.nodes.NodeDirectory;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.FarEnd;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.SiteConfig;

/** Asks the controller for what a command will use on nodes: allocations, steps and broadcasts. */
public final class Grants {
  private static final long NO_VAL = 0xfffffffeL;
  private static final long NOBODY = 99;

  private final Executor workers;
  private final Delivery delivery;
  private final Carrier carrier;
  private final NodeDirectory nodes;
  private final StepRequests steps;

  public Grants(
      Transport transport,
      Delivery delivery,
      Carrier carrier,
      NodeDirectory nodes,
      OwnJobs ownJobs) {
    this.workers = transport.workers();
    this.delivery = delivery;
    this.carrier = carrier;
    this.nodes = nodes;
    this.steps = new StepRequests(ownJobs, workers);
  }

  /** For a command that the daemons cannot talk to. */
  CompletableFuture<Outgoing> relay(Request request, Target target) {
    if (request.purpose().leadsToNodes()) {
      requireReadableCredentials(request.site().config(), target.release());
    }
    Interpreter controller = delivery.interpreter(request, target, target.release());
    return Futures.on(workers, () -> translate(request, controller))
        .thenCompose(
            message ->
                addressesFor(request, controller)
                    .thenCompose(
                        addresses ->
                            standIn(request, message)
                                .thenCompose(
                                    carried ->
                                        new Asking(request, controller, message, carried, addresses)
                                            .run())));
  }

  /** For one that they can: its job is only noted, in case a restart keeps it from ending that. */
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

  /** A reply that is not described, as from another cluster, still goes to its command. */
  private static Note.Work workIn(Body reply) {
    try {
      return Layouts.shipped().message(reply.type(), reply.release()).isPresent()
          ? workIn(reply.decode())
          : Note.Work.NONE;
    } catch (MalformedMessage notDescribed) {
      return Note.Work.NONE;
    }
  }

  private static Note.Work workIn(Message reply) {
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
  private static <T> CompletableFuture<T> troubling(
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

  private CompletableFuture<Message> translate(Request request, Interpreter controller) {
    Message asked = request.decode();
    return switch (request.purpose()) {
      case STEP -> steps.translate(asked, controller);
      case LOOKUP -> steps.translateLookup(asked, controller);
      default -> CompletableFuture.completedFuture(controller.forFarEnd(asked));
    };
  }

  private CompletableFuture<Optional<String>> addressesFor(
      Request request, Interpreter controller) {
    return request.purpose() == Purpose.STEP && nodes.canMove()
        ? CloudAddresses.of(request.decode().body().number("job_id"), controller.untranslated())
        : CompletableFuture.completedFuture(Optional.empty());
  }

  /** Puts the gateway's ports in place of the command's. */
  private CompletableFuture<Optional<Carried>> standIn(Request request, Message translated) {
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
            new Carrier.Charge(kind, ports, standsIn, Note.Work.UNANSWERED, asked, null))
        .thenApply(Optional::of);
  }

  /** One request on its way, as the controller reads it. */
  private final class Asking {
    private final Request request;
    private final Interpreter controller;
    private final Message message;
    private final Optional<Carried> carried;
    private final Optional<String> addresses;

    Asking(
        Request request,
        Interpreter controller,
        Message message,
        Optional<Carried> carried,
        Optional<String> addresses) {
      this.request = request;
      this.controller = controller;
      this.message = message;
      this.carried = carried;
      this.addresses = addresses;
    }

    CompletableFuture<Outgoing> run() {
      FarEnd farEnd = controller.farEnd();
      return troubling(
          carried,
          Futures.attempt(() -> farEnd.send(Body.of(message, farEnd.release())))
              .thenCompose(answer -> controller.read(answer, Asking::decode))
              .thenApplyAsync(Futures.checked(this::reply), workers));
    }

    private static Message decode(Body reply) {
      if (Layouts.shipped().message(reply.type(), reply.release()).isEmpty()) {
        throw new Refusal(
            "the controller hands this to a step manager or another cluster, which only the cluster's own commands can follow");
      }
      return reply.decode();
    }

    private Outgoing reply(Message granted) throws AuthFailure {
      Release spoken = controller.farEnd().release();
      carried.ifPresent(each -> each.answered(workIn(granted)));
      steps.note(message, granted, controller);
      CloudAddresses.withhold(granted);
      Message reply = controller.forClient(granted, spoken);
      if (granted.body().has(CarriedCredential.FIELD)) {
        nodes.expectMoves();
        CarriedCredential wrapped =
            CarriedCredential.granted(granted, spoken).withNodeAddresses(addresses.orElse(null));
        reply.body().set(CarriedCredential.FIELD, wrapped.envelope());
        Stream.of("job_id", "step_het_comp")
            .filter(field -> wrapped.credential().has(field) && !granted.body().has(field))
            .forEach(field -> reply.body().set(field, wrapped.credential().number(field)));
      }
      carried.ifPresent(each -> each.complete(reply, spoken));
      // A controller kills a job whose command has left before its answer, but this one took us for
      // it.
      if (!request.client().isActive()) {
        carried.ifPresent(Carried::markTroubled);
      }
      return request.reply(reply);
    }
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

  private static void requireReadableCredentials(SiteConfig site, Release cluster) {
    String credentials = site.conf().value("CredType").orElse(site.authType());
    if (credentials.endsWith("slurm")) {
      throw new Refusal(
          "steps across releases need CredType=cred/munge; this cluster has cred/slurm");
    }
    String fabric = site.conf().value("SwitchType").orElse("none");
    if (!fabric.endsWith("none") && cluster.isBefore(Release.V24_11)) {
      throw new Refusal(
          "steps across releases with SwitchType=%s need a cluster of 24.11; this one runs %s"
              .formatted(fabric, cluster));
    }
  }
}
