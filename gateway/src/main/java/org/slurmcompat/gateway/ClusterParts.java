package org.slurmcompat.gateway;

import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.slurmcompat.gateway.callbacks.Carrier;
import org.slurmcompat.gateway.clusters.ClusterDirectory;
import org.slurmcompat.gateway.clusters.Entrances;
import org.slurmcompat.gateway.clusters.ForeignAllocations;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.controller.Controllers;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.forward.ConfigService;
import org.slurmcompat.gateway.forward.ControllerDoor;
import org.slurmcompat.gateway.forward.Delivery;
import org.slurmcompat.gateway.forward.Detours;
import org.slurmcompat.gateway.forward.Forwarder;
import org.slurmcompat.gateway.forward.ListingCache;
import org.slurmcompat.gateway.forward.ManagedSteps;
import org.slurmcompat.gateway.forward.Members;
import org.slurmcompat.gateway.forward.Service;
import org.slurmcompat.gateway.forward.Tokens;
import org.slurmcompat.gateway.launch.Grants;
import org.slurmcompat.gateway.launch.NodeRequests;
import org.slurmcompat.gateway.launch.NodeService;
import org.slurmcompat.gateway.launch.OwnJobs;
import org.slurmcompat.gateway.launch.PmixVersion;
import org.slurmcompat.gateway.launch.StepService;
import org.slurmcompat.gateway.launch.WaitingCommands;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.nodes.NodeDirectory;
import org.slurmcompat.gateway.nodes.NodePort;
import org.slurmcompat.gateway.observe.Status;
import org.slurmcompat.gateway.observe.Tally;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.gateway.pipeline.Emulator;
import org.slurmcompat.gateway.pipeline.FarEnd;
import org.slurmcompat.gateway.pipeline.Request;

/** The parts of which each cluster has its own. */
final class ClusterParts {
  /** What all clusters share. */
  record Shared(
      Core core,
      Carrier carrier,
      NodePort nodePort,
      ClusterDirectory directory,
      Entrances entrances,
      ForeignAllocations foreignAllocations,
      Emulator emulator,
      ConfigService configuration,
      OwnJobs ownJobs,
      PmixVersion pmix,
      Function<ClusterId, CompletableFuture<ClusterParts>> others) {}

  final Controllers controllers;
  final NodeDirectory nodes;
  final ListingCache cache;
  final ControllerDoor door;
  final NodeService nodeService;
  private final Shared shared;
  private final Delivery delivery;

  ClusterParts(Shared shared, ClusterId id, Controllers controllers, NodeDirectory nodes) {
    this.shared = shared;
    this.controllers = controllers;
    this.nodes = nodes;
    Core core = shared.core;
    Transport transport = core.transport();
    delivery = new Delivery(transport, controllers, new OwnDetours());
    cache = new ListingCache(delivery, core.limits().cacheBytes());
    Service plain = new Forwarder(transport, delivery, shared.emulator, cache);
    plain = new Members(plain, delivery, shared.entrances, transport.workers());
    plain = new ManagedSteps(transport, plain, delivery);
    WaitingCommands waiting = new WaitingCommands(id, shared.carrier, transport.workers());
    Grants grants =
        new Grants(
            transport, delivery, waiting, nodes, shared.foreignAllocations, shared.ownJobs.on(id));
    Service service =
        new StepService(plain, nodes, shared.nodePort, grants, waiting, shared.directory);
    door =
        new ControllerDoor(
            core,
            new Tokens(transport, controllers),
            shared.configuration,
            delivery,
            service,
            cache,
            new Tally());
    nodeService =
        new NodeService(
            core, controllers, nodes, new NodeRequests(id, shared.carrier, shared.pmix), service);
  }

  /** As last seen: a cluster that nobody uses is not asked. */
  Status.Cluster status(String name, String nodeList) {
    Optional<Target> target = controllers.lastKnown();
    return new Status.Cluster(
        name,
        target.map(known -> Transport.describe(known.address())).orElse(null),
        target.map(known -> known.version().toString()).orElse(null),
        controllers.lastProblem().orElse(null),
        nodeList,
        door.tally().requests(),
        door.tally().failed(),
        cache.bytes(),
        cache.hits());
  }

  private final class OwnDetours implements Detours {
    @Override
    public CompletableFuture<InetSocketAddress> stepManager(String node) {
      return nodes
          .named(node)
          .thenApplyAsync(NodeDirectory.Slurmd::resolve, shared.core.transport().lookups());
    }

    @Override
    public CompletableFuture<FarEnd> member(String cluster, Request request) {
      return shared
          .others
          .apply(ClusterId.named(cluster, request.site().config()))
          .thenCompose(
              member -> {
                member.cache.clear();
                return member.delivery.endOfDetour(request);
              });
    }
  }
}
