package org.slurmcompat.gateway.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDomainDatagramChannel;
import io.netty.channel.epoll.EpollDomainSocketChannel;
import io.netty.channel.epoll.EpollServerDomainSocketChannel;
import io.netty.channel.unix.DomainSocketAddress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The sockets on which a gateway talks to the next one, and to the service manager. */
public final class UnixSockets {
  private final EventLoopGroup loops;

  UnixSockets(EventLoopGroup loops) {
    this.loops = loops;
  }

  public static boolean areAvailable() {
    return Epoll.isAvailable();
  }

  /** Sockets pass between processes only through Netty's native library. */
  public static void requireNativeLibrary(String purpose) throws IOException {
    if (!areAvailable()) {
      throw new IOException(
          "%s needs Netty's native library, which did not load from %s; if that directory is mounted noexec, name another with COMPAT_JAVA_OPTS=-Dio.netty.native.workdir=DIRECTORY"
              .formatted(
                  purpose,
                  System.getProperty(
                      "io.netty.native.workdir", System.getProperty("java.io.tmpdir"))),
          Epoll.unavailabilityCause());
    }
  }

  public CompletableFuture<Channel> listenAt(Path socket, Consumer<Channel> accepted) {
    return Futures.of(
        new ServerBootstrap()
            .group(loops)
            .childHandler(Transport.initializer(accepted))
            .channel(EpollServerDomainSocketChannel.class)
            .bind(new DomainSocketAddress(socket.toString())));
  }

  public CompletableFuture<Channel> connectTo(Path socket, Consumer<Channel> prepare) {
    return Futures.of(
        new Bootstrap()
            .group(loops)
            .channel(EpollDomainSocketChannel.class)
            .handler(Transport.initializer(prepare))
            .connect(new DomainSocketAddress(socket.toString())));
  }

  /** To a socket of this host, named by its path. */
  public CompletableFuture<Channel> sendDatagram(String socket, String text) {
    return Futures.of(
            new Bootstrap()
                .group(loops)
                .channel(EpollDomainDatagramChannel.class)
                .handler(Transport.initializer(channel -> {}))
                .connect(new DomainSocketAddress(socket)))
        .thenCompose(
            channel ->
                Futures.of(channel.writeAndFlush(Unpooled.copiedBuffer(text, UTF_8)))
                    .whenComplete((sent, thrown) -> Channels.close(channel)));
  }
}
