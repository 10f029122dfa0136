package org.slurmcompat.gateway.observe;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.slurmcompat.matrix.Release;

/** Counts what each release of client asked for and was refused, since the daemon started. */
public final class Usage {
  /** Causes can hold users' words, so their number and length are bounded. */
  private static final int MAX_CAUSES = 200;

  private record Cause(Release client, String message, String text) {}

  private final Map<Release, Client> clients = new ConcurrentHashMap<>();
  private final Cache<Cause, LongAdder> causes =
      Caffeine.newBuilder().maximumSize(MAX_CAUSES).executor(Runnable::run).build();

  private static final class Client {
    final LongAdder requests = new LongAdder();
    final LongAdder refused = new LongAdder();
    final LongAdder nanos = new LongAdder();
    volatile long lastSeenMillis;
  }

  /** A request has ended, served or not. */
  public void request(Release release, long nanos) {
    Client client = client(release);
    client.requests.increment();
    client.nanos.add(nanos);
  }

  void refusal(Release release, String message, String cause) {
    client(release).refused.increment();
    causes.get(new Cause(release, message, cause), unused -> new LongAdder()).increment();
  }

  private Client client(Release release) {
    Client client = clients.computeIfAbsent(release, unused -> new Client());
    client.lastSeenMillis = System.currentTimeMillis();
    return client;
  }

  public List<Status.Client> clients() {
    return new TreeMap<>(clients)
        .entrySet().stream().map(client -> describe(client.getKey(), client.getValue())).toList();
  }

  private Status.Client describe(Release release, Client client) {
    List<Status.Refused> refusals =
        causes.asMap().entrySet().stream()
            .filter(cause -> cause.getKey().client == release)
            .map(
                cause ->
                    new Status.Refused(
                        cause.getKey().message, cause.getKey().text, cause.getValue().sum()))
            .sorted(
                Comparator.comparingLong(Status.Refused::count)
                    .reversed()
                    .thenComparing(Status.Refused::cause))
            .toList();
    return new Status.Client(
        release.toString(),
        client.requests.sum(),
        client.refused.sum(),
        client.nanos.sum() / 1e9,
        Instant.ofEpochSecond(client.lastSeenMillis / 1000).toString(),
        refusals);
  }
}
