package org.slurmcompat.gateway.clusters;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.conf.HostList;

/**
 * The clusters that slurmdbd names. Nothing else can make the gateway dial a controller that
 * slurm.conf does not name. While slurmdbd is down, its last word holds.
 */
public final class ClusterDirectory {
  private static final Logger LOG = LoggerFactory.getLogger(ClusterDirectory.class);
  private static final Duration RECENT = Duration.ofMinutes(1);

  /** Keeps a stream of requests for a cluster that is down from becoming one for slurmdbd. */
  private static final Duration FRESH = Duration.ofSeconds(1);

  private static final Duration PATIENCE = Duration.ofSeconds(3);

  /**
   * What slurmdbd says of one cluster.
   *
   * @param controller empty while none has registered
   * @param nodes as a host list
   */
  public record Entry(
      String name, Optional<HostPort> controller, boolean isFederated, String nodes) {
    static Entry of(Struct record) {
      String host = Objects.requireNonNullElse(record.text("control_host"), "");
      long port = record.number("control_port");
      return new Entry(
          String.valueOf(record.text("name")),
          host.isEmpty() || port == 0 || port > 0xffff
              ? Optional.empty()
              : Optional.of(new HostPort(host, (int) port)),
          !Objects.requireNonNullElse(record.text("fed_name"), "").isEmpty(),
          Objects.requireNonNullElse(record.text("nodes"), ""));
    }
  }

  private final Supplier<Site> site;
  private final Supplier<CompletableFuture<List<Struct>>> slurmdbd;
  private final Map<String, Entry> entries = new TreeMap<>();
  private final LoadingCache<String, Set<String>> expanded =
      Caffeine.newBuilder().weakKeys().build(ClusterDirectory::expand);
  private CompletableFuture<Void> asking = Futures.done();
  private OptionalLong answeredAt = OptionalLong.empty();

  public ClusterDirectory(Supplier<Site> site, Supplier<CompletableFuture<List<Struct>>> slurmdbd) {
    this.site = site;
    this.slurmdbd = slurmdbd;
  }

  /** Takes note of records that slurmdbd has given to a command. */
  public synchronized void learn(List<Struct> records) {
    for (Struct record : records) {
      if (record.has("name")) {
        Entry entry = Entry.of(record);
        entries.merge(entry.name, entry, (old, now) -> old.equals(now) ? old : now);
      }
    }
  }

  /** Waits only if slurmdbd has never been asked, and else renews old knowledge meanwhile. */
  public synchronized CompletableFuture<Void> recent() {
    CompletableFuture<Void> renewed = unlessWithin(RECENT);
    return answeredAt.isEmpty() ? renewed : Futures.done();
  }

  /** Waits for slurmdbd for a moment, and never fails. */
  public CompletableFuture<Void> fresh() {
    return unlessWithin(FRESH);
  }

  private synchronized CompletableFuture<Void> unlessWithin(Duration age) {
    boolean isOld =
        answeredAt.isEmpty() || System.nanoTime() - answeredAt.getAsLong() > age.toNanos();
    if (isOld && asking.isDone() && site.get().config().accounting().isPresent()) {
      CompletableFuture<Void> answered = Futures.attempt(slurmdbd::get).handle(this::replace);
      asking =
          answered
              .completeOnTimeout(null, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
              .thenRun(this::noteTime);
    }
    return asking.copy();
  }

  private synchronized void noteTime() {
    answeredAt = OptionalLong.of(System.nanoTime());
  }

  private synchronized @Nullable Void replace(
      @Nullable List<Struct> all, @Nullable Throwable thrown) {
    if (all == null) {
      LOG.debug("no word on clusters: {}", Futures.cause(requireNonNull(thrown)).getMessage());
    } else {
      entries.keySet().retainAll(all.stream().map(record -> record.text("name")).toList());
      learn(all);
    }
    return null;
  }

  /** Refuses a cluster that slurmdbd does not name. */
  public CompletableFuture<Entry> find(String name) {
    return (known(name).isPresent() ? recent() : fresh())
        .thenApply(
            asked ->
                known(name).orElseThrow(() -> new Refusal("slurmdbd names no cluster " + name)));
  }

  /** Where to look for a cluster's controller. A backup that takes over tells slurmdbd. */
  public CompletableFuture<List<HostPort>> controllersOf(String name) {
    return fresh()
        .thenApply(
            asked ->
                List.of(
                    known(name)
                        .flatMap(Entry::controller)
                        .orElseThrow(
                            () ->
                                new Failure(
                                    Failure.Kind.UNREACHABLE,
                                    "no controller of cluster %s is registered with slurmdbd"
                                        .formatted(name)))));
  }

  private synchronized Optional<Entry> known(String name) {
    return Optional.ofNullable(entries.get(name));
  }

  /** All but the site's own, by name. */
  public synchronized List<Entry> others() {
    return entries.values().stream().filter(entry -> !isOwn(entry)).toList();
  }

  public synchronized boolean isOwnFederated() {
    return entries.values().stream().anyMatch(entry -> entry.isFederated && isOwn(entry));
  }

  private boolean isOwn(Entry entry) {
    return ClusterId.named(entry.name, site.get().config()).isOwn();
  }

  public Set<String> nodesOf(Entry entry) {
    return expanded.get(entry.nodes);
  }

  private static Set<String> expand(String nodes) {
    try {
      return new LinkedHashSet<>(HostList.expand(nodes));
    } catch (IllegalArgumentException e) {
      LOG.warn("a list of nodes from slurmdbd {}", e.getMessage());
      return Set.of();
    }
  }
}
