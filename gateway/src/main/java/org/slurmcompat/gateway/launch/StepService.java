package org.slurmcompat.gateway.launch;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.coverage.ClientCommand;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout.Purpose;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.forward.Service;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.nodes.NodeDirectory;
import org.slurmcompat.gateway.nodes.NodePort;
import org.slurmcompat.gateway.pipeline.Request;

/** Chooses how a request of salloc, srun and their kin is served, and leaves others to the next. */
public record StepService(
    Service plain, NodeDirectory nodes, NodePort nodePort, Grants grants, WaitingCommands waiting)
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
    if (canRelay && nodes.relays(request.release(), target.release())) {
      return grants.relay(request, target);
    }
    if (canRelay && purpose == Purpose.ALLOCATION) {
      return waiting.watch(request, () -> plain.serve(request, target));
    }
    if (purpose == Purpose.LOOKUP || target.release().accepts(request.release())) {
      return plain.serve(request, target);
    }
    throw new Refusal(
        request.isLocal()
            ? "allocations and steps across releases need a signed caller; unset SLURM_JWT"
            : "allocations and steps across releases need a gateway on this host, reached on its loopback address");
  }
}
