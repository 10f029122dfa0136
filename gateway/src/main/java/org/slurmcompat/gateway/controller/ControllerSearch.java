package org.slurmcompat.gateway.controller;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.HostPort;

/** Tries a cluster's controllers in Slurm's order, until one is in charge. */
public final class ControllerSearch {
  private final Transport transport;
  private final Site site;
  private final ClusterId cluster;
  private final List<Failure> failures = new ArrayList<>();

  private ControllerSearch(Transport transport, Site site, ClusterId cluster) {
    this.cluster = cluster;
    this.transport = transport;
    this.site = site;
  }

  /** Fails with a {@link Failure} that tells in one line what each controller did. */
  public static CompletableFuture<Probe.Identity> run(Transport transport, Site site) {
    return run(transport, site, ClusterId.OWN, candidatesOf(site));
  }

  static CompletableFuture<Probe.Identity> run(
      Transport transport, Site site, ClusterId cluster, List<HostPort> candidates) {
    ControllerSearch search = new ControllerSearch(transport, site, cluster);
    return CompletableFuture.supplyAsync(() -> search.addresses(candidates), transport.lookups())
        .thenCompose(addresses -> search.first(addresses.iterator()));
  }

  static List<HostPort> candidatesOf(Site site) {
    return site.config().controllersToTry().stream()
        .flatMap(
            controller ->
                Stream.of(controller.address().split(",", -1))
                    .map(host -> new HostPort(host, controller.ports().first())))
        .toList();
  }

  private List<InetSocketAddress> addresses(List<HostPort> candidates) {
    List<InetSocketAddress> addresses = new ArrayList<>();
    for (HostPort candidate : candidates) {
      try {
        for (InetAddress address : InetAddress.getAllByName(candidate.host())) {
          addresses.add(new InetSocketAddress(address, candidate.port()));
        }
      } catch (UnknownHostException e) {
        failures.add(
            new Failure(
                Failure.Kind.UNREACHABLE, "cannot resolve the name " + candidate.host(), e));
      }
    }
    return addresses;
  }

  private CompletableFuture<Probe.Identity> first(Iterator<InetSocketAddress> addresses) {
    if (!addresses.hasNext()) {
      return CompletableFuture.failedFuture(summary());
    }
    InetSocketAddress address = addresses.next();
    return new Probe(transport, site, cluster, address)
        .identify()
        .exceptionallyCompose(
            thrown -> {
              Throwable cause = Futures.cause(thrown);
              failures.add(
                  cause instanceof Failure failure && failure.kind() != Failure.Kind.CLOSED
                      ? failure
                      : new Failure(
                          Failure.Kind.UNREACHABLE,
                          Transport.describe(address) + ": " + cause.getMessage(),
                          cause));
              return first(addresses);
            });
  }

  /** A controller that is there says more than one that is not. */
  private Failure summary() {
    Failure telling =
        failures.stream()
            .filter(failure -> failure.kind() != Failure.Kind.UNREACHABLE)
            .findFirst()
            .orElse(failures.get(0));
    return new Failure(
        telling.kind(),
        failures.stream()
            .map(Failure::getMessage)
            .collect(
                Collectors.joining(
                    "; ",
                    "no controller%s answers: "
                        .formatted(cluster.isOwn() ? "" : " of cluster " + cluster.other()),
                    "")),
        telling.getCause());
  }
}
