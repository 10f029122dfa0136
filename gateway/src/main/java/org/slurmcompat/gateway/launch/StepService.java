package org.slurmcompat.gateway.launch;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.coverage.ClientCommand;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout.Purpose;
import org.slurmcompat.gateway.clusters.ClusterDirectory;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.forward.ManagedSteps;
import org.slurmcompat.gateway.forward.Service;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.nodes.NodeDirectory;
import org.slurmcompat.gateway.nodes.NodePort;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Request;

/** Chooses how a request of salloc, srun and their kin is served, and leaves others to the next. */
public record StepService(
    Service plain,
    NodeDirectory nodes,
    NodePort nodePort,
    Grants grants,
    WaitingCommands waiting,
    ClusterDirectory clusters)
    implements Service {
  @Override
  public CompletableFuture<Outgoing> serve(Request request, Target target) throws Exception {
    // From another host a command dials the real nodes, and may ask where they are.
    if (!request.isLocal()) {
      return route(request, target);
    }
    Optional<ClientCommand> refused =
        request.layout().isPresent() ? Optional.empty() : ClientCommand.refusedFor(request.type());
    if (refused.isPresent()) {
      throw new Refusal(refused.get().refusal());
    }
    return request.purpose().leadsToNodes()
        ? nodePort.requireHeld().thenCompose(Futures.checked(held -> route(request, target)))
        : route(request, target);
  }

  private CompletableFuture<Outgoing> route(Request request, Target target) throws Exception {
    Purpose purpose = request.purpose();
    boolean isGranted =
        switch (purpose) {
          case ALLOCATION, LOOKUP, STEP, BROADCAST ->
              Layouts.shipped().message(request.type(), target.release()).isPresent();
          default -> false;
        };
    if (!isGranted) {
      return plain.serve(request, target);
    }
    boolean canRelay = request.isLocal() && request.party().caller() != null;
    if (canRelay) {
      return nodes.relays(request.release(), target.release()) || !target.cluster().isOwn()
          ? grants.relay(request, target)
          : unaided(request, target);
    }
    if (purpose == Purpose.LOOKUP || target.release().accepts(request.release())) {
      return plain.serve(request, target);
    }
    throw new Refusal(
        request.isLocal()
            ? "allocations and steps across releases need a signed caller; unset SLURM_JWT"
            : "allocations and steps across releases need a gateway on this host, reached on its loopback address");
  }

  /** For a command that the site's own daemons can talk to. */
  private CompletableFuture<Outgoing> unaided(Request request, Target target) throws Exception {
    if (request.purpose() == Purpose.ALLOCATION) {
      // A federation may start the job on a member that cannot.
      return (request.release() == target.release() ? clusters.recent() : clusters.fresh())
          .thenCompose(
              known ->
                  clusters.isOwnFederated()
                      ? grants.relay(request, target)
                      : waiting.watch(request, () -> plain.serve(request, target)));
    }
    return plain
        .serve(request, target)
        .thenCompose(
            reply ->
                ManagedSteps.areUnknownTo(request, target) && saysUnsupported(reply)
                    ? grants.relay(request, target)
                    : CompletableFuture.completedFuture(reply));
  }

  /** A controller's answer to a command that could not follow it to the job's step manager. */
  private static boolean saysUnsupported(Outgoing reply) {
    Header header = reply.head().header();
    return Body.typeOf(header).equals("RESPONSE_SLURM_RC")
        && reply.body().duplicate().getInt()
            == Layouts.shipped()
                .table("ErrorCode")
                .number("ESLURM_NOT_SUPPORTED", header.release());
  }
}
