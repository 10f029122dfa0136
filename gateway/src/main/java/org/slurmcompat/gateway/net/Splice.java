package org.slurmcompat.gateway.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.DuplexChannel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Copies one connection's bytes to another, reading no faster than that one takes them. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Splice extends ChannelInboundHandlerAdapter {
  private static final int READ_BYTES = 256 * 1024;

  /** How long the other direction may go on once one has ended and all of it is delivered. */
  private static final long LINGER_SECONDS = 5;

  /** A node sends each line apart. Letting a stream of them gather saves waking for each. */
  private static final long GATHER_NANOS = 1_000_000;

  private static final int SMALL_BYTES = 1024;

  private final DuplexChannel peer;
  private final CompletableFuture<Void> finished;
  private boolean ended;
  private long lastRead = System.nanoTime() - GATHER_NANOS;

  private Splice(DuplexChannel peer, CompletableFuture<Void> finished) {
    this.peer = peer;
    this.finished = finished;
  }

  /** Leaves what comes next, and the connection's end, to {@link #join}. */
  public static void pause(Channel channel) {
    channel.config().setAutoRead(false);
    channel.config().setOption(ChannelOption.ALLOW_HALF_CLOSURE, true);
  }

  /**
   * Replaces the handlers of both connections. Completes when one of the two has ended, and all
   * that it sent has been written to the other.
   */
  public static CompletableFuture<Void> join(Channel one, Channel other) {
    CompletableFuture<Void> finished = new CompletableFuture<>();
    direct(one, other, finished);
    direct(other, one, finished);
    return finished;
  }

  private static void direct(Channel from, Channel to, CompletableFuture<Void> finished) {
    pause(from);
    // A node may end with input unread. Writing to it then fails, but its output must be read.
    from.config().setOption(ChannelOption.AUTO_CLOSE, false);
    from.config()
        .setRecvByteBufAllocator(new AdaptiveRecvByteBufAllocator(1024, 16 * 1024, READ_BYTES));
    from.config().setWriteBufferWaterMark(new WriteBufferWaterMark(READ_BYTES / 2, READ_BYTES));
    from.pipeline().toMap().values().forEach(from.pipeline()::remove);
    Splice splice = new Splice((DuplexChannel) to, finished);
    from.pipeline().addLast(splice);
    from.config().setAutoRead(true);
    from.closeFuture().addListener(closed -> splice.end(from));
    // On another thread the end could come after this look, and before the handler is in place.
    from.eventLoop()
        .execute(
            () -> {
              if (((DuplexChannel) from).isInputShutdown()) {
                splice.end(from);
              }
            });
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object bytes) {
    boolean isSmall = ((ByteBuf) bytes).readableBytes() < SMALL_BYTES;
    long previousRead = lastRead;
    lastRead = System.nanoTime();
    peer.writeAndFlush(bytes);
    Channel from = context.channel();
    if (!peer.isWritable() && !peer.isOutputShutdown()) {
      from.config().setAutoRead(false);
      // This completes, or fails, when all before it has left.
      peer.writeAndFlush(Unpooled.EMPTY_BUFFER)
          .addListener(drained -> from.config().setAutoRead(true));
    } else if (isSmall && lastRead - previousRead < GATHER_NANOS && from.config().isAutoRead()) {
      from.config().setAutoRead(false);
      from.eventLoop()
          .schedule(() -> from.config().setAutoRead(true), GATHER_NANOS, TimeUnit.NANOSECONDS);
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof ChannelInputShutdownEvent) {
      end(context.channel());
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }

  private void end(Channel from) {
    if (ended) {
      return;
    }
    ended = true;
    peer.writeAndFlush(Unpooled.EMPTY_BUFFER)
        .addListener(
            delivered -> {
              Runnable closeBoth =
                  () -> {
                    from.close();
                    peer.close();
                  };
              peer.shutdownOutput();
              finished.complete(null);
              // Closing on a peer that still sends would reset it, before it has read all.
              if (((DuplexChannel) from).isOutputShutdown() && peer.isInputShutdown()) {
                closeBoth.run();
              } else {
                peer.eventLoop().schedule(closeBoth, LINGER_SECONDS, TimeUnit.SECONDS);
              }
            });
  }
}
