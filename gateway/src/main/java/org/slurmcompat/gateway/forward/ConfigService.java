package org.slurmcompat.gateway.forward;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.ThisProcess;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ClientConfig;
import org.slurmcompat.matrix.conf.ClientPlugins;
import org.slurmcompat.matrix.conf.ClientSetup;
import org.slurmcompat.matrix.conf.SiteConfig;

/** Gives a client with only SLURM_CONF_SERVER a configuration fit for its release. */
public final class ConfigService {
  /** A large site's takes a moment to write, and each command asks for it. */
  private static final Duration SHARED_FOR = Duration.ofSeconds(1);

  private record Key(Site site, Release release, HostPort gateway, List<String> dynamicNodes) {}

  private final Supplier<CompletableFuture<List<String>>> dynamicNodes;
  private final Cache<Key, CompletableFuture<Body>> written;
  private final Executor files;

  public ConfigService(
      Transport transport, Supplier<CompletableFuture<List<String>>> dynamicNodes) {
    this.dynamicNodes = dynamicNodes;
    this.files = transport.lookups();
    this.written =
        Caffeine.newBuilder()
            .expireAfterWrite(SHARED_FOR)
            .scheduler(Scheduler.systemScheduler())
            .build();
  }

  CompletableFuture<Outgoing> serve(Request request) {
    if (request.decode().body().number("flags") != 0) {
      throw new Refusal(
          "the gateway gives a configuration to commands only, not to slurmd or sackd");
    }
    InetSocketAddress reached = (InetSocketAddress) request.client().localAddress();
    HostPort gateway =
        new HostPort(NetUtil.toAddressString(reached.getAddress()), reached.getPort());
    return dynamicNodes
        .get()
        .thenCompose(
            nodes ->
                written.get(
                    new Key(request.site(), request.release(), gateway, nodes), this::write))
        .thenApply(Futures.checked(request.onReply()::sign));
  }

  private CompletableFuture<Body> write(Key key) {
    return CompletableFuture.supplyAsync(() -> Body.of(reply(key), key.release), files);
  }

  private static Message reply(Key key) {
    ClientConfig config;
    try {
      SiteConfig site = key.site.config();
      config =
          ClientConfig.of(
              site,
              new ClientSetup(
                  key.release,
                  key.gateway,
                  ClientPlugins.of(
                      site.conf(), key.release, ClientPlugins.directoryIn(System.getenv())),
                  key.dynamicNodes,
                  key.site.isPersonal() ? OptionalLong.of(ThisProcess.UID) : OptionalLong.empty(),
                  Optional.empty()));
    } catch (IOException | IllegalArgumentException e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    }
    List<Struct> files =
        config.files().entrySet().stream()
            .map(
                file ->
                    new Struct()
                        .set("exists", 1)
                        .set("name", file.getKey())
                        .set("content", bytesOf(file.getValue())))
            .toList();
    Struct reply = new Struct().set("slurm_conf", bytesOf(config.slurmConf())).set("files", files);
    Optional.ofNullable(config.files().get(ClientPlugins.FILE))
        .ifPresent(stack -> reply.set("plugstack_conf", bytesOf(stack)));
    return new Message("RESPONSE_CONFIG", reply);
  }

  private static String bytesOf(String text) {
    return new String(text.getBytes(UTF_8), StandardCharsets.ISO_8859_1);
  }
}
