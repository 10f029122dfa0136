package org.slurmcompat.gateway.steps;

import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.meaning.AllocationVariables;
import org.slurmcompat.codecs.meaning.CompletedStep;
import org.slurmcompat.codecs.steps.CarriedCredential;
import org.slurmcompat.codecs.steps.ReturnPorts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.controller.Answer;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.forward.Delivery;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.request.Request;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.SiteConfig;

/** Asks the controller for what a command will use on nodes: allocations, steps and broadcasts. */
final class Grants {
  private static final String STEP = "REQUEST_JOB_STEP_CREATE";
  private static final String LOOKUP = "REQUEST_HET_JOB_ALLOC_INFO";
  private static final long NO_VAL = 0xfffffffeL;
  private static final long NOBODY = 99;

  private static final Set<String> FOR_NODES =
      Set.of(STEP, "REQUEST_JOB_SBCAST_CRED", "REQUEST_SBCAST_CRED_NO_JOB");

  private static final Set<String> ALLOCATIONS =
      Set.of("REQUEST_RESOURCE_ALLOCATION", "REQUEST_HET_JOB_ALLOCATION");

  static final Set<String> TYPES =
      Stream.of(FOR_NODES, ALLOCATIONS, Set.of("REQUEST_JOB_ALLOCATION_INFO", LOOKUP))
          .flatMap(Set::stream)
          .collect(Collectors.toUnmodifiableSet());

  private final Parts parts;
  private final Delivery delivery;
  private final StepRequests steps;
  private final NodePorts nodePorts;

  Grants(Parts parts, Delivery delivery, StepRequests steps, NodePorts nodePorts) {
    this.steps = steps;
    this.parts = parts;
    this.delivery = delivery;
    this.nodePorts = nodePorts;
  }

  /** This blocks. */
  CompletableFuture<Outgoing> serve(Request request, Command command, Target target) {
    Release cluster = target.release();
    if (FOR_NODES.contains(request.type())) {
      nodePorts.requireOpen();
      requireReadableCredentials(request.site().config(), cluster);
    }
    CompletableFuture<Message> translated =
        switch (request.type()) {
          case STEP -> steps.translate(request, command, target);
          case LOOKUP -> steps.translateLookup(request, command, target);
          default -> CompletableFuture.completedFuture(command.toDaemon(request.decode(), cluster));
        };
    return translated.thenCompose(
        message -> parts.offLoop(() -> send(request, command, target, message)));
  }

  /** This blocks. */
  private CompletableFuture<Outgoing> send(
      Request request, Command command, Target target, Message message) throws AuthFailure {
    Release cluster = target.release();
    Consumer<Message> completion =
        ALLOCATIONS.contains(request.type())
            ? variablesFor(request, cluster)::addTo
            : CompletedStep.naming();
    if (ReturnPorts.REQUESTS.contains(request.type())) {
      requireOwn(command, message);
      ReturnPorts.replace(message, port -> Callback.standIn(parts, command, port, completion));
    }
    return delivery
        .send(
            request,
            target,
            request.onBehalf(message.type(), cluster, ByteBuffer.wrap(message.encode(cluster))))
        .thenCompose(answer -> answer.map(body -> forCommand(command, message, answer, body)))
        .thenCompose(
            reply ->
                FOR_NODES.contains(request.type())
                    ? parts.nodes().refreshIfMoving().thenApply(done -> reply)
                    : CompletableFuture.completedFuture(reply))
        .thenApply(
            Futures.checked(
                reply -> {
                  completion.accept(reply);
                  return request.reply(reply);
                }));
  }

  private static AllocationVariables variablesFor(Request request, Release cluster) {
    String selection = request.site().config().conf().value("SelectTypeParameters").orElse("");
    return new AllocationVariables(
        request.decode(),
        request.release(),
        cluster,
        selection.toLowerCase(Locale.ROOT).contains("cr_pack_nodes"));
  }

  private Message forCommand(Command command, Message request, Answer answer, byte[] body) {
    Release spoken = answer.header().release();
    if (Layouts.shipped().message(answer.type(), spoken).isEmpty()) {
      throw new Refusal(
          "the controller hands this to a step manager or another cluster, which only the cluster's own commands can follow");
    }
    Message granted = Message.decode(answer.type(), spoken, body);
    steps.note(request, granted, command.release(), spoken);
    parts.cloud().withhold(granted);
    if (!granted.body().has(CarriedCredential.FIELD)) {
      return command.fromDaemon(granted, spoken);
    }
    CarriedCredential carried = CarriedCredential.granted(granted, spoken);
    Message reply = command.fromDaemon(granted, spoken);
    reply.body().set(CarriedCredential.FIELD, carried.envelope());
    Stream.of("job_id", "step_het_comp")
        .filter(field -> carried.credential().has(field) && !granted.body().has(field))
        .forEach(field -> reply.body().set(field, carried.credential().number(field)));
    return reply;
  }

  /** Callbacks are for the job's user alone, and the gateway reads them only as the caller. */
  private static void requireOwn(Command command, Message request) {
    for (Struct job : request.components()) {
      long owner = job.number("user_id");
      if (owner != command.caller().uid() && owner != NO_VAL && owner != NOBODY) {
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
