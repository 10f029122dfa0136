package org.slurmcompat.gateway.nodes;

import static org.slurmcompat.codecs.meaning.ShowFlags.SHOW_ALL;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.controller.Controllers;
import org.slurmcompat.gateway.controller.Query;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.pipeline.Answer;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.SiteConfig;

/**
 * Where one cluster's nodes are: as the controller last said, or else as slurm.conf says. It asks
 * only about the nodes that commands dial.
 */
public final class NodeDirectory {
  private static final Logger LOG = LoggerFactory.getLogger(NodeDirectory.class);
  private static final Duration FRESH_FOR = Duration.ofSeconds(30);
  private static final String LISTING = "RESPONSE_NODE_INFO";
  private static final int QUESTIONS_AT_ONCE = 8;

  /** A node, and the release of its slurmd if the controller named one. */
  public record Slurmd(String hostname, HostPort address, Optional<Release> release) {
    /** This blocks. */
    public InetSocketAddress resolve() {
      InetSocketAddress resolved = new InetSocketAddress(address.host(), address.port());
      if (resolved.isUnresolved()) {
        throw new Failure(
            Failure.Kind.UNREACHABLE, "cannot resolve the node address " + address.host());
      }
      return resolved;
    }
  }

  private final Core core;
  private final Controllers controllers;
  private final Map<String, Slurmd> lastKnown = new ConcurrentHashMap<>();
  private final Cache<String, CompletableFuture<Void>> lookups =
      Caffeine.newBuilder().expireAfterWrite(FRESH_FOR).build();
  private final CompletableFuture<?>[] lanes = new CompletableFuture<?>[QUESTIONS_AT_ONCE];
  private int nextLane;
  private final Set<Release> protocolsOfSteps = ConcurrentHashMap.newKeySet();
  private volatile NodeNames names = new NodeNames(List.of());
  private volatile boolean hasDynamicNodes;
  private volatile boolean canMove;
  private CompletableFuture<Void> listing = Futures.done();

  public NodeDirectory(Core core, Controllers controllers) {
    this.core = core;
    this.controllers = controllers;
    Arrays.fill(lanes, Futures.done());
  }

  /** Starts over from the site's file. */
  public void load(SiteConfig site) {
    names = new NodeNames(site.nodes());
    hasDynamicNodes = site.conf().value("MaxNodeCount").isPresent();
    canMove =
        hasDynamicNodes
            || site.conf().all("NodeName").stream()
                .flatMap(line -> line.attribute("State").stream())
                .anyMatch(state -> state.value().matches("(?i)cloud|future"));
    lastKnown.clear();
    lookups.invalidateAll();
  }

  /** Whether the site has cloud or dynamic nodes. */
  public boolean canMove() {
    return canMove;
  }

  /**
   * Whether a client's steps go through the gateway. Any other talks to the nodes unaided, which a
   * personal gateway's cannot: they do not know who the real SlurmUser is.
   */
  public boolean relays(Release client, Release controller) {
    return !controller.accepts(client)
        || core.site().get().isPersonal()
        || (client.isBefore(Release.V23_11) && (canMove || core.site().get().nodesNeedTokens()));
  }

  /** Where nodes can move, a new step's may have done so a moment ago. */
  public void expectMoves() {
    if (canMove) {
      lookups.invalidateAll();
    }
  }

  /** Takes note of the protocol of a step, which is that of its oldest node. */
  public void noteProtocol(Release release) {
    protocolsOfSteps.add(release);
  }

  /**
   * The protocol for a message to this node. One that it is to pass on must also suit the others,
   * which may be older.
   */
  public Release protocolFor(Slurmd node, boolean isPassedOn, Release controller) {
    return Stream.concat(
            node.release().stream(), isPassedOn ? protocolsOfSteps.stream() : Stream.empty())
        .filter(controller::accepts)
        .min(Comparator.naturalOrder())
        .orElse(controller);
  }

  /** The name that a command meant by dialling this address, if it has been given one. */
  public Optional<String> nameAt(InetAddress alias) {
    return names.at(alias);
  }

  /** The address that stands for every node of this name, in any cluster. */
  public String aliasOf(String name) {
    return names.add(name);
  }

  public boolean has(String name) {
    return known(name).isPresent();
  }

  public CompletableFuture<Slurmd> named(String name) {
    return lookups
        .get(name, this::lookUp)
        .thenApply(asked -> known(name).orElseThrow(() -> notANode(name)));
  }

  /** The address of the node with this name or host name. This blocks. */
  public InetAddress hostNamed(String host) {
    return known(host)
        .or(
            () ->
                lastKnown.values().stream()
                    .filter(node -> shortName(node.hostname).equals(shortName(host)))
                    .findFirst())
        .or(() -> known(shortName(host)))
        .orElseThrow(() -> notANode(host))
        .resolve()
        .getAddress();
  }

  /** The nodes that have an alias and that slurm.conf does not name. */
  public synchronized CompletableFuture<List<String>> dynamicNodes() {
    if (hasDynamicNodes && listing.isDone()) {
      listing =
          inTime(ask(new Message("REQUEST_NODE_INFO", new Struct().set("show_flags", SHOW_ALL))));
    }
    return listing.thenApply(unused -> names.dynamic());
  }

  private Optional<Slurmd> known(String name) {
    return Optional.ofNullable(lastKnown.get(name))
        .or(
            () ->
                names
                    .configuredAddress(name)
                    .map(address -> new Slurmd(name, address, Optional.empty())));
  }

  /** A wide step must not flood the controller. A question whose turn comes too late is dropped. */
  private synchronized CompletableFuture<Void> lookUp(String name) {
    Message question =
        new Message(
            "REQUEST_NODE_INFO_SINGLE",
            new Struct().set("node_name", name).set("show_flags", SHOW_ALL));
    CompletableFuture<Void> answered = inTime(new CompletableFuture<>());
    nextLane = (nextLane + 1) % lanes.length;
    lanes[nextLane] =
        lanes[nextLane]
            .thenComposeAsync(
                turn -> answered.isDone() ? Futures.done() : ask(question),
                core.transport().workers())
            .thenRun(() -> answered.complete(null));
    return answered;
  }

  private CompletableFuture<Void> inTime(CompletableFuture<Void> answer) {
    return answer.completeOnTimeout(
        null, core.site().get().messageTimeout().toMillis() / 4, TimeUnit.MILLISECONDS);
  }

  /** Never fails: steps go on while the controller is down, or keeps its nodes private. */
  private CompletableFuture<Void> ask(Message question) {
    return controllers
        .active()
        .thenCompose(target -> Query.own(core.transport(), core.site().get(), target).ask(question))
        .thenCompose(Answer::message)
        .thenAccept(this::learn)
        .exceptionally(
            thrown -> {
              LOG.debug("no word on nodes: {}", Futures.cause(thrown).getMessage());
              return null;
            });
  }

  private void learn(Message reply) {
    for (Struct node :
        reply.type().equals(LISTING) ? reply.body().structs("nodes") : List.<Struct>of()) {
      String name = node.text("name");
      if (name != null && !name.isEmpty()) {
        String hostname = Objects.requireNonNullElse(node.text("node_hostname"), name);
        String address = Objects.requireNonNullElse(node.text("node_addr"), hostname);
        lastKnown.put(
            name,
            new Slurmd(
                hostname, new HostPort(address, (int) node.number("port")), releaseOf(node)));
        names.add(name);
      }
    }
  }

  public static Refusal notANode(String name) {
    return new Refusal(name + " is not a node of this cluster");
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
