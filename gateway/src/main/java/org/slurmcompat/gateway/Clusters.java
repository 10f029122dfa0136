package org.slurmcompat.gateway;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.slurmcompat.gateway.clusters.ClusterDirectory;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.controller.Controllers;
import org.slurmcompat.gateway.nodes.NodeDirectory;
import org.slurmcompat.gateway.observe.Status;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.matrix.HostPort;

/** The parts of the site's own cluster, and of each other one from its first use. */
final class Clusters {
  /** A cluster's parts, and where slurmdbd last said that its controller is. */
  private record Other(ClusterParts parts, AtomicReference<Optional<HostPort>> registered) {}

  final ClusterParts own;
  private final ClusterParts.Shared shared;
  private final Map<String, Other> others = new ConcurrentHashMap<>();

  Clusters(ClusterParts.Shared shared, Controllers controllers, NodeDirectory nodes) {
    this.shared = shared;
    own = new ClusterParts(shared, ClusterId.OWN, controllers, nodes);
  }

  /** Refuses a cluster that slurmdbd does not name, or no longer. */
  CompletableFuture<ClusterParts> find(ClusterId cluster) {
    String name = cluster.other();
    return name == null
        ? CompletableFuture.completedFuture(own)
        : shared.directory().find(name).thenApply(this::partsOf);
  }

  private ClusterParts partsOf(ClusterDirectory.Entry entry) {
    Other other =
        others.computeIfAbsent(
            entry.name(),
            name -> new Other(create(name), new AtomicReference<>(entry.controller())));
    if (!entry.controller().equals(other.registered.getAndSet(entry.controller()))) {
      other.parts.controllers.forget();
    }
    return other.parts;
  }

  private ClusterParts create(String name) {
    Core core = shared.core();
    ClusterId id = new ClusterId(name);
    Controllers controllers =
        new Controllers(
            core.transport(),
            core.site(),
            id,
            () -> shared.directory().controllersOf(name),
            LoggerFactory.getLogger(Controllers.class));
    return new ClusterParts(shared, id, controllers, new NodeDirectory(core, controllers));
  }

  Stream<ClusterParts> all() {
    return Stream.concat(Stream.of(own), others.values().stream().map(Other::parts));
  }

  /** The site's own first. */
  List<Status.Cluster> status() {
    String ownName =
        shared
            .core()
            .site()
            .get()
            .config()
            .conf()
            .value("ClusterName")
            .orElse("")
            .toLowerCase(Locale.ROOT);
    return Stream.concat(
            Stream.of(own.status(ownName, "")),
            shared.directory().others().stream()
                .map(entry -> partsOf(entry).status(entry.name(), entry.nodes())))
        .toList();
  }
}
