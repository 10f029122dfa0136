package org.slurmcompat.gateway.steps;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.Caller;
import org.slurmcompat.codecs.coverage.ClientCommand;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.steps.ReturnPorts;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.forward.Forwarder;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.request.Core;
import org.slurmcompat.gateway.request.Request;
import org.slurmcompat.gateway.request.Service;

/** Lets salloc, srun, sattach, sbcast and sstat of one release work with the nodes of another. */
public final class Steps implements Service, AutoCloseable {
  private static final String NODE_ADDRESSES = "REQUEST_NODE_ALIAS_ADDRS";

  private final Parts parts;
  private final Forwarder forwarder;
  private final NodePorts nodePorts;
  private final Grants grants;
  private final ExecutorService workers = Transport.pool("steps", 4);

  /** Without a {@code pmixVersion}, the site's MpiDefault or else the client names it. */
  public Steps(Core core, Forwarder forwarder, @Nullable Integer pmixVersion) {
    StandIns standIns =
        new StandIns(
            core.transport(),
            () -> core.site().get().config().srunPorts(),
            StandIns.PORTS_PER_USER);
    Parts shared =
        new Parts(
            core,
            new Inbound(core),
            standIns,
            new NodeDirectory(core),
            new CloudAddresses(),
            workers);
    NodeRequests requests = new NodeRequests(shared, new PmixVersion(pmixVersion, core.site()));
    this.parts = shared;
    this.forwarder = forwarder;
    this.nodePorts =
        new NodePorts(
            core.transport(),
            (node, client) -> new NodeConnection(shared, requests, node, client).start());
    this.grants =
        new Grants(
            shared, forwarder.delivery(), new StepRequests(forwarder.translator()), nodePorts);
  }

  /** Stands in for the nodes of the site as it is now configured. */
  public void listen(InetSocketAddress gateway) {
    InetAddress host = gateway.getAddress();
    if (host.isLoopbackAddress() || host.isAnyLocalAddress()) {
      nodePorts.open(gateway.getPort(), parts.core().site().get().config().nodes());
      parts.nodes().load(nodePorts::add);
    }
  }

  /** The nodes that the controller has and slurm.conf does not name. */
  public CompletableFuture<List<String>> dynamicNodes() {
    return parts
        .nodes()
        .refreshIfMoving()
        .thenApplyAsync(done -> nodePorts.dynamicNodes(), workers);
  }

  @Override
  public boolean takes(Request request) {
    String type = request.type();
    return Grants.TYPES.contains(type)
        || NodeRequests.TYPES.contains(type)
        || type.equals(NODE_ADDRESSES);
  }

  @Override
  public CompletableFuture<Outgoing> serve(Request request) {
    if (NodeRequests.TYPES.contains(request.type())) {
      throw new Refusal(request.type() + " is for a node, not for the controller");
    }
    CompletableFuture<Outgoing> reply =
        forwarder.delivery().toActive(request, target -> serve(request, target));
    return ReturnPorts.REQUESTS.contains(request.type())
        ? reply.whenComplete((sent, thrown) -> forwarder.cache().clear())
        : reply;
  }

  private CompletableFuture<Outgoing> serve(Request request, Target target) {
    boolean isLocal =
        ((InetSocketAddress) request.client().localAddress()).getAddress().isLoopbackAddress();
    if (request.type().equals(NODE_ADDRESSES) && isLocal) {
      throw new Refusal(ClientCommand.refusedFor(NODE_ADDRESSES).orElseThrow().refusal());
    }
    Caller caller = request.caller();
    boolean canRelay = isLocal && caller != null;
    boolean isAccepted = target.release().accepts(request.release());
    if (Layouts.shipped().message(request.type(), target.release()).isEmpty()
        || (isAccepted && !(canRelay && parts.relays(request.release(), target.release())))) {
      return forwarder.serve(request, target);
    }
    if (!isLocal || caller == null) {
      if (request.type().endsWith("_INFO")) {
        return forwarder.serve(request, target);
      }
      throw new Refusal(
          isLocal
              ? "allocations and steps across releases need a signed caller; unset SLURM_JWT"
              : "allocations and steps across releases need a gateway on this host, reached on its loopback address");
    }
    return parts.offLoop(
        () ->
            grants.serve(request, new Command(caller, request.release(), request.site()), target));
  }

  @Override
  public void close() {
    parts.standIns().close();
    workers.shutdownNow();
  }
}
