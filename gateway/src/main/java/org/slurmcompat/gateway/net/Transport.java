package org.slurmcompat.gateway.net;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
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
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slurmcompat.matrix.HostPort;

/** The daemon's threads, and the sockets that they serve: on epoll where there is one. */
public final class Transport implements AutoCloseable {
  /** Work on fewer bytes than this takes less time than handing it to another thread. */
  private static final int INLINE_BYTES = 256 * 1024;

  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final boolean epoll = Epoll.isAvailable();
  private final EventLoopGroup loops =
      new MultiThreadIoEventLoopGroup(
          Math.min(CORES, 4),
          new DefaultThreadFactory("io", true),
          epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
  private final ExecutorService computing = pool("compute", Math.max(2, Math.min(CORES, 8)));
  private final ExecutorService lookups = pool("lookup", 4);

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

  public CompletableFuture<Channel> listen(InetSocketAddress address, Consumer<Channel> accepted) {
    return Futures.of(
        server(accepted)
            .channel(epoll ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
            .option(ChannelOption.SO_REUSEADDR, true)
            .bind(address));
  }

  /** Serves a socket that the service manager opened and keeps open between our processes. */
  public CompletableFuture<Channel> inherit(int descriptor, Consumer<Channel> accepted) {
    ChannelFactory<ServerChannel> inherited = () -> new EpollServerSocketChannel(descriptor);
    // The socket may be a blocking one, on which a second accept in a row would hang.
    RecvByteBufAllocator oneAtATime = new ServerChannelRecvByteBufAllocator().maxMessagesPerRead(1);
    return Futures.of(
        server(accepted)
            .channelFactory(inherited)
            .option(ChannelOption.RECVBUF_ALLOCATOR, oneAtATime)
            .register());
  }

  /** Closes a listener, and returns when every connection that it took has been handed over. */
  public void stopListening(Channel listener) throws InterruptedException {
    listener.close().await();
    // A connection that was accepted last may still wait in the queue of another thread.
    for (var loop : loops) {
      loop.submit(() -> {}).await();
    }
  }

  private ServerBootstrap server(Consumer<Channel> accepted) {
    return new ServerBootstrap().group(loops).childHandler(initializer(accepted));
  }

  /** Fails as {@code UNREACHABLE}. Add handlers in {@code prepare}, before any byte can arrive. */
  public CompletableFuture<Channel> connect(
      InetSocketAddress address, Duration timeout, Consumer<Channel> prepare) {
    ChannelFuture connecting =
        new Bootstrap()
            .group(nearestLoop())
            .channel(epoll ? EpollSocketChannel.class : NioSocketChannel.class)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, (int) timeout.toMillis())
            .disableResolver()
            .handler(initializer(prepare))
            .connect(address);
    return Futures.of(connecting)
        .exceptionally(
            thrown -> {
              throw new Failure(
                  Failure.Kind.UNREACHABLE,
                  "cannot connect to %s: %s".formatted(describe(address), reason(thrown)),
                  thrown);
            });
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

  private static ChannelInitializer<Channel> initializer(Consumer<Channel> prepare) {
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
  }
}
