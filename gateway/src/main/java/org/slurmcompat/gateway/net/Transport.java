package org.slurmcompat.gateway.net;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.RecvByteBufAllocator;
import io.netty.channel.ServerChannel;
import io.netty.channel.ServerChannelRecvByteBufAllocator;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.channel.unix.IntegerUnixChannelOption;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.spi.SelectorProvider;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.matrix.HostPort;

/** The daemon's threads, and the sockets that they serve: on epoll where there is one. */
public final class Transport implements AutoCloseable {
  /** Work on fewer bytes than this takes less time than handing it to another thread. */
  private static final int INLINE_BYTES = 256 * 1024;

  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** Slurm's default TCPTimeout. */
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);

  /** SO_BINDTOIFINDEX. Loopback is the first interface of every network namespace. */
  private static final ChannelOption<Integer> INTERFACE =
      new IntegerUnixChannelOption("SO_BINDTOIFINDEX", 1, 62);

  private static final Logger LOG = LoggerFactory.getLogger(Transport.class);

  private final Descriptors descriptors = new Descriptors();
  private final boolean epoll = Epoll.isAvailable();
  private final EventLoopGroup loops =
      new MultiThreadIoEventLoopGroup(
          Math.min(CORES, 4),
          new DefaultThreadFactory("io", true),
          epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
  private final ExecutorService computing = pool("compute", Math.max(2, Math.min(CORES, 8)));
  private final ExecutorService lookups = pool("lookup", 4);

  private final ExecutorService workers = pool("worker", 4);

  public Transport() throws IOException {}

  /** Threads that end when they have been idle. */
  public static ExecutorService pool(String name, int threads) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(),
            new DefaultThreadFactory(name, true));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  /** Where to hash or translate so many bytes without holding up other connections. */
  public Executor forBytes(long count) {
    return count < INLINE_BYTES ? Runnable::run : computing;
  }

  /** For calls that may block on a name service or a file. */
  public Executor lookups() {
    return lookups;
  }

  /** For work on decoded messages, and on the files of the state directory. */
  public Executor workers() {
    return workers;
  }

  public UnixSockets unixSockets() {
    return new UnixSockets(loops);
  }

  public Descriptors descriptors() {
    return descriptors;
  }

  public CompletableFuture<Channel> listen(InetSocketAddress address, Consumer<Channel> accepted) {
    return Futures.of(server(accepted).channelFactory(serverSockets(null)).bind(address));
  }

  /** This blocks. */
  public Port bind(InetSocketAddress address, Consumer<Channel> accepted) {
    return new Port(
        Futures.of(paused(accepted).channelFactory(serverSockets(null)).bind(address)).join());
  }

  /** One socket for all of 127.0.0.0/8. Before Linux 5.7 other hosts reach it too. This blocks. */
  public Port bindAllLoopback(int port, Consumer<Channel> accepted) {
    ChannelFactory<ServerChannel> onLoopback =
        () -> {
          ServerChannel channel = serverSockets(SocketProtocolFamily.INET).newChannel();
          try {
            channel.config().setOption(INTERFACE, 1);
          } catch (ChannelException oldKernel) {
            LOG.debug("port {} is open on every interface: {}", port, reason(oldKernel));
          }
          return channel;
        };
    return new Port(
        Futures.of(
                paused(accepted)
                    .channelFactory(onLoopback)
                    .bind(new InetSocketAddress("0.0.0.0", port)))
            .join());
  }

  /** Serves a socket that another process has opened. This blocks. */
  public Port inherit(int descriptor, Consumer<Channel> accepted) {
    ChannelFactory<ServerChannel> inherited = () -> new EpollServerSocketChannel(descriptor);
    // The socket may be a blocking one, on which a second accept in a row would hang.
    RecvByteBufAllocator oneAtATime = new ServerChannelRecvByteBufAllocator().maxMessagesPerRead(1);
    return new Port(
        Futures.of(
                paused(accepted)
                    .channelFactory(inherited)
                    .option(ChannelOption.RECVBUF_ALLOCATOR, oneAtATime)
                    .register())
            .join());
  }

  /** Returns when every connection that has been accepted has reached its handler. */
  public void settle() {
    for (var loop : loops) {
      loop.submit(() -> {}).awaitUninterruptibly();
    }
  }

  private ChannelFactory<ServerChannel> serverSockets(@Nullable SocketProtocolFamily family) {
    return () ->
        epoll
            ? new EpollServerSocketChannel(family)
            : new NioServerSocketChannel(SelectorProvider.provider(), family);
  }

  private ServerBootstrap paused(Consumer<Channel> accepted) {
    return server(accepted).option(ChannelOption.AUTO_READ, false);
  }

  private ServerBootstrap server(Consumer<Channel> accepted) {
    return new ServerBootstrap()
        .group(loops)
        .option(ChannelOption.SO_REUSEADDR, true)
        .handler(counted(listener -> {}))
        .childHandler(counted(accepted));
  }

  /** Fails as {@code UNREACHABLE}. The connection is not read until it is told to. */
  public CompletableFuture<Channel> connect(InetSocketAddress address) {
    ChannelFuture connecting =
        new Bootstrap()
            .group(nearestLoop())
            .channel(epoll ? EpollSocketChannel.class : NioSocketChannel.class)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, (int) CONNECT_TIMEOUT.toMillis())
            .option(ChannelOption.AUTO_READ, false)
            .disableResolver()
            .handler(counted(channel -> channel.pipeline().addLast(new Unwatched())))
            .connect(address);
    return Futures.of(connecting)
        .exceptionally(
            thrown -> {
              throw Futures.cause(thrown) instanceof ChannelException
                  ? new Failure(Failure.Kind.FAULT, descriptors.remedy(), thrown)
                  : new Failure(
                      Failure.Kind.UNREACHABLE,
                      "cannot connect to %s: %s".formatted(describe(address), reason(thrown)),
                      thrown);
            });
  }

  /** A peer may hang up before anything reads from it, which is for that reader to report. */
  private static final class Unwatched extends ChannelInboundHandlerAdapter {
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      if (context.handler() == context.pipeline().last()) {
        Channels.close(context.channel());
      } else {
        context.fireExceptionCaught(cause);
      }
    }
  }

  /** Staying on the thread that has the client saves waking another, twice. */
  private EventLoop nearestLoop() {
    for (var loop : loops) {
      if (loop.inEventLoop()) {
        return (EventLoop) loop;
      }
    }
    return loops.next();
  }

  public static String describe(InetSocketAddress address) {
    return new HostPort(address.getHostString(), address.getPort()).toString();
  }

  /** The system's words for a socket's error, without the call and the address around them. */
  public static String reason(Throwable thrown) {
    return String.valueOf(Futures.cause(thrown).getMessage())
        .replaceFirst("^.*failed[^:]*: ", "")
        .replaceFirst(": \\S*/.*", "");
  }

  private ChannelInitializer<Channel> counted(Consumer<Channel> prepare) {
    Consumer<Channel> counting = descriptors::count;
    return initializer(counting.andThen(prepare));
  }

  static ChannelInitializer<Channel> initializer(Consumer<Channel> prepare) {
    return new ChannelInitializer<>() {
      @Override
      protected void initChannel(Channel channel) {
        prepare.accept(channel);
      }
    };
  }

  @Override
  public void close() {
    loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    computing.shutdownNow();
    lookups.shutdownNow();
    workers.shutdownNow();
  }
}
