package org.slurmcompat.gateway.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.conf.ClientConfig;

/** Gives a client with only SLURM_CONF_SERVER a configuration fit for its release. */
public record ConfigService(
    Transport transport, Supplier<CompletableFuture<List<String>>> dynamicNodes)
    implements Service {
  @Override
  public boolean takes(Request request) {
    return request.type().equals("REQUEST_CONFIG");
  }

  @Override
  public CompletableFuture<Outgoing> serve(Request request) {
    if (request.decode().body().number("flags") != 0) {
      throw new Refusal(
          "the gateway gives a configuration to commands only, not to slurmd or sackd");
    }
    InetSocketAddress reached = (InetSocketAddress) request.client().localAddress();
    HostPort gateway =
        new HostPort(NetUtil.toAddressString(reached.getAddress()), reached.getPort());
    return dynamicNodes
        .get()
        .thenApplyAsync(
            Futures.checked(nodes -> request.reply(reply(request, gateway, nodes))),
            transport.lookups());
  }

  private static Message reply(Request request, HostPort gateway, List<String> nodes) {
    ClientConfig config;
    try {
      config = ClientConfig.of(request.site().config(), request.release(), gateway, nodes);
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
    return new Message(
        "RESPONSE_CONFIG",
        new Struct().set("slurm_conf", bytesOf(config.slurmConf())).set("files", files));
  }

  private static String bytesOf(String text) {
    return new String(text.getBytes(UTF_8), StandardCharsets.ISO_8859_1);
  }
}
