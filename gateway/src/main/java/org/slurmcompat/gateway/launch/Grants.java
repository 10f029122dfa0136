package org.slurmcompat.gateway.launch;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout.Purpose;
import org.slurmcompat.codecs.meaning.UnheldCpus;
import org.slurmcompat.codecs.steps.BroadcastProgram;
import org.slurmcompat.codecs.steps.CarriedCredential;
import org.slurmcompat.codecs.steps.LaunchNotes;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.callbacks.Carried;
import org.slurmcompat.gateway.clusters.ForeignAllocations;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.forward.Delivery;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.nodes.CloudAddresses;
import org.slurmcompat.gateway.nodes.NodeDirectory;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.FarEnd;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.gateway.site.Selection;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.SiteConfig;

/** Asks the controller for what a command will use on nodes: allocations, steps and broadcasts. */
public final class Grants {
  private final Executor workers;
  private final Delivery delivery;
  private final WaitingCommands waiting;
  private final NodeDirectory nodes;
  private final ForeignAllocations foreignAllocations;
  private final StepRequests steps;
  private final OverlappingSteps overlapping = new OverlappingSteps();

  public Grants(
      Transport transport,
      Delivery delivery,
      WaitingCommands waiting,
      NodeDirectory nodes,
      ForeignAllocations foreignAllocations,
      OwnJobs ownJobs) {
    this.foreignAllocations = foreignAllocations;
    this.workers = transport.workers();
    this.delivery = delivery;
    this.waiting = waiting;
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
                addressesFor(request, message, controller)
                    .thenCompose(
                        addresses ->
                            waiting
                                .standIn(request, message)
                                .thenCompose(
                                    carried ->
                                        new Asking(request, controller, message, carried, addresses)
                                            .run())));
  }

  private CompletableFuture<Message> translate(Request request, Interpreter controller) {
    Message asked = request.decode();
    return switch (request.purpose()) {
      case STEP -> steps.translate(asked, controller, Selection.of(request.site().config()));
      case LOOKUP -> steps.translateLookup(asked, controller);
      default -> CompletableFuture.completedFuture(controller.forFarEnd(asked));
    };
  }

  private CompletableFuture<Optional<String>> addressesFor(
      Request request, Message message, Interpreter controller) {
    return request.purpose() == Purpose.STEP && nodes.canMove()
        ? CloudAddresses.of(message.body().number("job_id"), controller.untranslated())
        : CompletableFuture.completedFuture(Optional.empty());
  }

  /** One request on its way, as the controller reads it. */
  private final class Asking {
    private final Request request;
    private final Interpreter controller;
    private final Message message;
    private final Optional<Carried> carried;
    private final Optional<String> addresses;

    /** Of the last answer. From 22.05 a step is granted in the protocol of its oldest node. */
    private volatile Release answeredIn;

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
      this.answeredIn = controller.farEnd().release();
    }

    CompletableFuture<Outgoing> run() {
      return WaitingCommands.troubling(
          carried, ask().thenApplyAsync(Futures.checked(this::reply), workers));
    }

    private CompletableFuture<Message> ask() {
      if (message.type().equals("REQUEST_JOB_STEP_CREATE")) {
        return askForStep(request.decode().body(), message.body());
      }
      if (message.type().equals(HeterogeneousBroadcasts.REQUEST)) {
        return HeterogeneousBroadcasts.ask(
            message.body(), controller.client(), controller.farEnd().release(), this::send);
      }
      return send();
    }

    private CompletableFuture<Message> askForStep(Struct asked, Struct step) {
      Supplier<CompletableFuture<Message>> send =
          () -> BusySteps.ask(asked, step, controller, this::send);
      return UnheldCpus.areCounted(controller.client(), controller.farEnd().release())
          ? overlapping.ask(asked, step, controller, send)
          : send.get();
    }

    private CompletableFuture<Message> send() {
      FarEnd farEnd = controller.farEnd();
      return Futures.attempt(() -> farEnd.send(Body.of(message, farEnd.release())))
          .thenCompose(answer -> controller.read(answer, this::decode));
    }

    private Message decode(Body reply) {
      if (Layouts.shipped().message(reply.type(), reply.release()).isEmpty()) {
        throw new Refusal(
            "the gateway does not translate the controller's answer, " + reply.type());
      }
      answeredIn = reply.release();
      return reply.decode(request.site().credentialForm());
    }

    private Outgoing reply(Message granted) throws AuthFailure {
      Release spoken = answeredIn;
      carried.ifPresent(each -> each.answered(WaitingCommands.workIn(granted)));
      steps.note(request, message, granted, controller);
      CloudAddresses.withhold(granted);
      Message reply = controller.forClient(granted, spoken);
      if (granted.body().has(CarriedCredential.FIELD)) {
        nodes.expectMoves();
        CarriedCredential wrapped =
            CarriedCredential.granted(granted, spoken)
                .with(
                    new CarriedCredential.Whereabouts(
                        waiting.cluster().other(),
                        granted.body().text("stepmgr"),
                        addresses.orElse(null)),
                    LaunchNotes.of(
                        request.decode().body(),
                        message.body(),
                        granted.body(),
                        controller.client(),
                        controller.farEnd().release()));
        nodes.noteProtocol(wrapped.release());
        if (reply.body().has("layout")) {
          // It would lead the command to the nodes' real addresses.
          reply.body().struct("layout").set("alias_credential", null);
        }
        Struct envelope = wrapped.envelope();
        if (request.purpose() == Purpose.BROADCAST
            && BroadcastProgram.isUnnamed(controller.client(), spoken)) {
          BroadcastProgram.noteStep(message.body(), envelope);
        }
        reply.body().set(CarriedCredential.FIELD, envelope);
        Stream.of("job_id", "step_het_comp")
            .filter(field -> wrapped.credential().has(field) && !granted.body().has(field))
            .forEach(field -> reply.body().set(field, wrapped.credential().number(field)));
      }
      carried.ifPresentOrElse(
          each -> each.complete(reply, spoken),
          () -> foreignAllocations.redirect(reply, request.release()));
      // A controller kills a job whose command has left before its answer, but this one took us for
      // it.
      if (!request.client().isActive()) {
        carried.ifPresent(Carried::markTroubled);
      }
      return request.reply(reply);
    }
  }

  private static void requireReadableCredentials(SiteConfig site, Release cluster) {
    String fabric = site.conf().value("SwitchType").orElse("none");
    if (!fabric.endsWith("none") && cluster.isBefore(Release.V24_11)) {
      throw new Refusal(
          "steps across releases with SwitchType=%s need a cluster of 24.11; this one runs %s"
              .formatted(fabric, cluster));
    }
  }
}
