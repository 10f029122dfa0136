package org.slurmcompat.gateway.steps;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.Caller;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.controller.Answer;
import org.slurmcompat.gateway.controller.Exchange;
import org.slurmcompat.gateway.controller.Target;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.request.Core;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.SiteConfig;

/** Where the cluster's nodes are: as the controller last said, or else as slurm.conf says. */
final class NodeDirectory {
  private static final Logger LOG = LoggerFactory.getLogger(NodeDirectory.class);
  private static final Duration FRESH_FOR = Duration.ofSeconds(30);
  private static final String LISTING = "RESPONSE_NODE_INFO";
  private static final long SHOW_ALL = 1;

  /** A node, and the release of its slurmd if the controller named one. */
  record Slurmd(String hostname, HostPort address, Optional<Release> release) {
    /** This blocks. */
    InetSocketAddress resolve() {
      InetSocketAddress resolved = new InetSocketAddress(address.host(), address.port());
      if (resolved.isUnresolved()) {
        throw new Failure(
            Failure.Kind.UNREACHABLE, "cannot resolve the node address " + address.host());
      }
      return resolved;
    }
  }

  private final Core core;
  private final Map<String, Slurmd> nodes = new ConcurrentHashMap<>();
  private volatile Consumer<List<String>> onListed = names -> {};
  private volatile boolean canMove;
  private CompletableFuture<Void> refreshed = CompletableFuture.completedFuture(null);
  private long staleAt = System.nanoTime();

  NodeDirectory(Core core) {
    this.core = core;
  }

  /** Starts over from the site's file, and from now on reports each listing's names. */
  synchronized void load(Consumer<List<String>> listed) {
    SiteConfig site = core.site().get().config();
    site.nodes()
        .forEach(
            node ->
                nodes.put(node.name(), new Slurmd(node.name(), node.address(), Optional.empty())));
    canMove =
        site.conf().value("MaxNodeCount").isPresent()
            || site.conf().all("NodeName").stream()
                .flatMap(line -> line.attribute("State").stream())
                .anyMatch(state -> state.value().matches("(?i)cloud|future"));
    onListed = listed;
    staleAt = System.nanoTime();
  }

  /** Whether the site has cloud or dynamic nodes. */
  boolean canMove() {
    return canMove;
  }

  CompletableFuture<Slurmd> find(String name) {
    return refresh()
        .thenApply(
            unused ->
                Optional.ofNullable(nodes.get(name))
                    .orElseThrow(() -> new Refusal(name + " is not a node of this cluster")));
  }

  /** The address of the node with this name or host name. This blocks. */
  InetAddress hostNamed(String host) {
    return Optional.ofNullable(nodes.get(host))
        .or(
            () ->
                nodes.values().stream()
                    .filter(node -> shortName(node.hostname).equals(shortName(host)))
                    .findFirst())
        .orElseThrow(() -> new Refusal(host + " is not a node of this cluster"))
        .resolve()
        .getAddress();
  }

  /** Where nodes can move, a new step's may have done so a moment ago. */
  synchronized CompletableFuture<Void> refreshIfMoving() {
    if (!canMove) {
      return CompletableFuture.completedFuture(null);
    }
    staleAt = System.nanoTime();
    return refresh();
  }

  /** Never fails: steps go on while the controller is down, or keeps its nodes private. */
  private synchronized CompletableFuture<Void> refresh() {
    if (refreshed.isDone() && System.nanoTime() - staleAt >= 0) {
      staleAt = System.nanoTime() + FRESH_FOR.toNanos();
      refreshed =
          core.controllers()
              .active()
              .thenCompose(Futures.checked(this::ask))
              .thenAcceptAsync(this::learn, core.transport().lookups())
              .exceptionally(
                  thrown -> {
                    LOG.debug("no list of nodes: {}", Futures.cause(thrown).getMessage());
                    return null;
                  })
              .completeOnTimeout(
                  null, core.site().get().messageTimeout().toMillis() / 4, TimeUnit.MILLISECONDS);
    }
    return refreshed;
  }

  private CompletableFuture<Message> ask(Target controller) throws AuthFailure {
    Site site = core.site().get();
    Caller self = site.authenticator().self();
    Outgoing request =
        Frames.encode(
            new Message("REQUEST_NODE_INFO", new Struct().set("show_flags", SHOW_ALL)),
            controller.release(),
            (header, body) -> site.authenticator().signer().request(self, header, body));
    Budget.Account memory = core.budget().open(self.uid());
    return new Exchange(core.transport(), site, self, memory)
        .run(controller.address(), request, site.messageTimeout())
        .thenCompose(Answer::message)
        .whenComplete((reply, thrown) -> memory.close());
  }

  private void learn(Message reply) {
    List<String> names = new ArrayList<>();
    for (Struct node :
        reply.type().equals(LISTING) ? reply.body().structs("nodes") : List.<Struct>of()) {
      String name = node.text("name");
      if (name != null && !name.isEmpty()) {
        String hostname = Objects.requireNonNullElse(node.text("node_hostname"), name);
        String address = Objects.requireNonNullElse(node.text("node_addr"), hostname);
        nodes.put(
            name,
            new Slurmd(
                hostname, new HostPort(address, (int) node.number("port")), releaseOf(node)));
        names.add(name);
      }
    }
    onListed.accept(names);
  }

  private static Optional<Release> releaseOf(Struct node) {
    String version = String.valueOf(node.text("version"));
    return Stream.of(Release.values())
        .filter(release -> version.startsWith(release.toString()))
        .findFirst();
  }

  private static String shortName(String host) {
    return host.replaceFirst("\\..*", "");
  }
}
