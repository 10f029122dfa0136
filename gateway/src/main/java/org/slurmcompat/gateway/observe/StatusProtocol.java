package org.slurmcompat.gateway.observe;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Protocol;
import org.slurmcompat.matrix.HostPort;

/** How {@code compat status} asks: a fixed line to the gateway's port, from the same host. */
public final class StatusProtocol implements Protocol {
  /** As a frame's length this is above Slurm's limit, so no client sends it. */
  private static final byte[] QUESTION = "status\n".getBytes(UTF_8);

  private static final int PATIENCE_MILLIS = 15_000;

  private final Supplier<CompletableFuture<Status>> status;
  private final Predicate<Channel> mayAsk;

  public StatusProtocol(Supplier<CompletableFuture<Status>> status, Predicate<Channel> mayAsk) {
    this.status = status;
    this.mayAsk = mayAsk;
  }

  public static Status ask(HostPort gateway) throws IOException {
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(gateway.host(), gateway.port()), PATIENCE_MILLIS);
      socket.setSoTimeout(PATIENCE_MILLIS);
      socket.getOutputStream().write(QUESTION);
      return Status.read(socket.getInputStream());
    } catch (ConnectException | UnknownHostException e) {
      throw new IOException("no gateway listens on " + gateway, e);
    } catch (IOException e) {
      throw new IOException(
          gateway + " gives no status; a gateway tells it only to its own host", e);
    }
  }

  @Override
  public boolean opensWith(ByteBuffer opening) {
    return opening.equals(ByteBuffer.wrap(QUESTION, 0, OPENING_BYTES));
  }

  @Override
  public void serve(Channel channel) {
    InetAddress peer = ((InetSocketAddress) channel.remoteAddress()).getAddress();
    boolean isOfThisHost =
        peer.isLoopbackAddress()
            || peer.equals(((InetSocketAddress) channel.localAddress()).getAddress());
    if (!isOfThisHost || !mayAsk.test(channel)) {
      Channels.close(channel);
      return;
    }
    CompletableFuture<Channel> written =
        status
            .get()
            .thenApply(Futures.checked(Status::toJson))
            .thenCompose(
                json ->
                    Futures.of(
                        channel.writeAndFlush(Unpooled.wrappedBuffer(json.getBytes(UTF_8)))));
    Futures.whenDone(written, unused -> Channels.close(channel));
  }
}
