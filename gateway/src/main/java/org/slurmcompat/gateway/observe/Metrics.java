package org.slurmcompat.gateway.observe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** Serves Prometheus metrics at /metrics and a health check at /health, on loopback. */
public final class Metrics implements Closeable {
  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Supplier<CompletableFuture<Status>> status;
  private final Supplier<Status.Load> load;
  private final Supplier<List<Status.Cluster>> clusters;
  private final Usage usage;
  private final HTTPServer server;

  public Metrics(
      int port,
      Usage usage,
      Supplier<Status.Load> load,
      Supplier<List<Status.Cluster>> clusters,
      Supplier<CompletableFuture<Status>> status)
      throws IOException {
    this.status = status;
    this.load = load;
    this.clusters = clusters;
    this.usage = usage;
    perClient("requests", "Requests, served or not.", Status.Client::requests);
    perClient("refusals", "Requests that were not served.", Status.Client::refused);
    perClient(
        "request_seconds",
        "Time from a request's first byte to its reply's last.",
        Status.Client::seconds);
    gauge("connections", "Open connections of clients.", Status.Load::connections);
    gauge("buffered_bytes", "Memory granted to large messages.", Status.Load::bufferedBytes);
    gauge("cached_bytes", "Size of the cached listings.", Status.Load::cachedBytes);
    gauge(
        "remembered_credentials",
        "Credentials in the replay cache.",
        Status.Load::rememberedCredentials);
    gauge(
        "carried_commands", "Allocations and steps for which it stands in.", Status.Load::carried);
    CounterWithCallback.builder()
        .name("slurm_compat_cache_hits")
        .help("Listings served without a full one from the controller.")
        .callback(report -> report.call((double) load.get().cacheHits()))
        .register(registry);
    GaugeWithCallback.builder()
        .name("slurm_compat_controller_up")
        .help("Whether a controller is in charge and answers.")
        .callback(report -> report.call(status.get().join().problem() == null ? 1 : 0))
        .register(registry);
    counterPerCluster(
        "requests", "Requests for the cluster's controller.", Status.Cluster::requests);
    counterPerCluster(
        "failures", "Those of them that got no answer of the controller.", Status.Cluster::failed);
    counterPerCluster(
        "cache_hits", "Listings served without a full one from it.", Status.Cluster::cacheHits);
    gaugePerCluster("cached_bytes", "Size of its cached listings.", Status.Cluster::cachedBytes);
    gaugePerCluster(
        "down",
        "Whether the last search for its controller found none.",
        cluster -> cluster.problem() == null ? 0 : 1);
    try {
      server =
          HTTPServer.builder()
              .inetAddress(InetAddress.getLoopbackAddress())
              .port(port)
              .registry(registry)
              .defaultHandler(this::health)
              .buildAndStart();
    } catch (BindException e) {
      throw new IOException(
          "cannot serve metrics on port %d: %s".formatted(port, e.getMessage()), e);
    }
  }

  private void perClient(String name, String help, ToDoubleFunction<Status.Client> value) {
    CounterWithCallback.builder()
        .name("slurm_compat_" + name)
        .help(help)
        .labelNames("client_release")
        .callback(
            report ->
                usage
                    .clients()
                    .forEach(client -> report.call(value.applyAsDouble(client), client.release())))
        .register(registry);
  }

  private void counterPerCluster(String name, String help, ToDoubleFunction<Status.Cluster> value) {
    CounterWithCallback.builder()
        .name("slurm_compat_cluster_" + name)
        .help(help)
        .labelNames("cluster")
        .callback(
            report ->
                clusters.get().forEach(each -> report.call(value.applyAsDouble(each), each.name())))
        .register(registry);
  }

  private void gaugePerCluster(String name, String help, ToDoubleFunction<Status.Cluster> value) {
    GaugeWithCallback.builder()
        .name("slurm_compat_cluster_" + name)
        .help(help)
        .labelNames("cluster")
        .callback(
            report ->
                clusters.get().forEach(each -> report.call(value.applyAsDouble(each), each.name())))
        .register(registry);
  }

  private void gauge(String name, String help, ToDoubleFunction<Status.Load> value) {
    GaugeWithCallback.builder()
        .name("slurm_compat_" + name)
        .help(help)
        .callback(report -> report.call(value.applyAsDouble(load.get())))
        .register(registry);
  }

  private void health(HttpExchange exchange) throws IOException {
    try (exchange) {
      if (!exchange.getRequestURI().getPath().equals("/health")) {
        exchange.sendResponseHeaders(HttpURLConnection.HTTP_NOT_FOUND, -1);
        return;
      }
      List<String> troubles = status.get().join().troubles();
      byte[] text =
          ((troubles.isEmpty() ? "ok" : String.join("\n", troubles)) + "\n").getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
      exchange.sendResponseHeaders(
          troubles.isEmpty() ? HttpURLConnection.HTTP_OK : HttpURLConnection.HTTP_UNAVAILABLE,
          text.length);
      exchange.getResponseBody().write(text);
    }
  }

  public int port() {
    return server.getPort();
  }

  @Override
  public void close() {
    server.close();
  }
}
