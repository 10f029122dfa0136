package org.slurmcompat.gateway.controller;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.conf.Controller;

/** Tries a site's controllers in Slurm's order, until one is in charge. */
public final class ControllerSearch {
  private final Transport transport;
  private final Site site;
  private final List<Failure> failures = new ArrayList<>();

  private ControllerSearch(Transport transport, Site site) {
    this.transport = transport;
    this.site = site;
  }

  /** Fails with a {@link Failure} that tells in one line what each controller did. */
  public static CompletableFuture<Probe.Identity> run(Transport transport, Site site) {
    ControllerSearch search = new ControllerSearch(transport, site);
    return CompletableFuture.supplyAsync(search::addresses, transport.lookups())
        .thenCompose(addresses -> search.first(addresses.iterator()));
  }

  private List<InetSocketAddress> addresses() {
    List<InetSocketAddress> addresses = new ArrayList<>();
    for (Controller controller : site.config().controllersToTry()) {
      for (String host : controller.address().split(",", -1)) {
        try {
          for (InetAddress address : InetAddress.getAllByName(host)) {
            addresses.add(new InetSocketAddress(address, controller.ports().first()));
          }
        } catch (UnknownHostException e) {
          failures.add(new Failure(Failure.Kind.UNREACHABLE, "cannot resolve the name " + host, e));
        }
      }
    }
    return addresses;
  }

  private CompletableFuture<Probe.Identity> first(Iterator<InetSocketAddress> addresses) {
    if (!addresses.hasNext()) {
      return CompletableFuture.failedFuture(summary());
    }
    InetSocketAddress address = addresses.next();
    return new Probe(transport, site, address)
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
            .collect(Collectors.joining("; ", "no controller answers: ", "")),
        telling.getCause());
  }
}
