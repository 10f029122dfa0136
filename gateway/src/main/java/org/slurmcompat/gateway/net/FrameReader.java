package org.slurmcompat.gateway.net;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.timeout.ReadTimeoutHandler;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;

/** Reads one frame from a connection. Its body is accepted only once its head has been judged. */
public final class FrameReader extends ChannelInboundHandlerAdapter {
  private static final int FIRST_CAPACITY = 64 * 1024;

  /** Decides on a frame by its head. */
  public interface Gate {
    /** Completes when the body may come in. Until then the socket is not read. */
    CompletableFuture<?> admit(FrameHead head) throws AuthFailure;

    /** Sees the body's new bytes. Of one that is kept it sees all so far, and may hold on to it. */
    void arrived(ByteBuffer part);

    /** Whether to allocate the announced length at once, and not as the bytes arrive. */
    default boolean trustsLength() {
      return false;
    }

    /**
     * Whether to read past a body that it has refused. A sender that is cut off in mid-message
     * never reads why.
     */
    default boolean awaitsEndOfRefused() {
      return false;
    }
  }

  private final Gate gate;
  private final ReadTimeoutHandler timeout;
  private final CompletableFuture<Frame> frame = new CompletableFuture<>();
  private ByteBuf early = Unpooled.buffer(0);
  private @Nullable FrameHead head;
  private byte @Nullable [] body;
  private int filled;
  private @Nullable Throwable refusal;

  private FrameReader(Gate gate, Duration idle) {
    this.gate = gate;
    this.timeout =
        new ReadTimeoutHandler(idle.toMillis(), TimeUnit.MILLISECONDS) {
          // The connection stays open, so that the peer can be told.
          @Override
          protected void readTimedOut(ChannelHandlerContext context) {
            fail(
                context,
                new Failure(
                    Failure.Kind.TIMEOUT, "nothing came for %d s".formatted(idle.toSeconds())));
          }
        };
  }

  /** The next frame. What follows it is discarded, and the connection is left open. */
  public static CompletableFuture<Frame> read(Channel channel, Duration idle, Gate gate) {
    FrameReader reader = new FrameReader(gate, idle);
    channel.pipeline().addLast(reader.timeout, reader);
    return reader.frame;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf in = (ByteBuf) message;
    try {
      if (frame.isDone()) {
        return;
      }
      if (refusal != null) {
        skip(context, in, refusal);
      } else if (body != null) {
        fill(context, in);
      } else {
        early.writeBytes(in);
        if (head == null) {
          readHead(context);
        }
      }
    } catch (RuntimeException e) {
      fail(context, e);
    } finally {
      in.release();
    }
  }

  private void readHead(ChannelHandlerContext context) {
    ByteBuffer bytes = early.nioBuffer();
    head = FrameHead.parse(bytes).orElse(null);
    if (head == null) {
      return;
    }
    early.skipBytes(bytes.position());
    FrameHead parsed = head;
    CompletableFuture<?> admitted =
        Futures.attempt(() -> gate.admit(parsed).thenAccept(unused -> {}));
    if (admitted.isDone()) {
      beginBody(context, admitted);
    } else {
      context.channel().config().setAutoRead(false);
      Futures.whenDone(
          admitted, unused -> context.executor().execute(() -> beginBody(context, admitted)));
    }
  }

  private void beginBody(ChannelHandlerContext context, CompletableFuture<?> admitted) {
    if (frame.isDone()) {
      return;
    }
    ByteBuf first = early;
    early = Unpooled.EMPTY_BUFFER;
    context.channel().config().setAutoRead(true);
    try {
      admitted.join();
    } catch (CompletionException e) {
      if (gate.awaitsEndOfRefused()) {
        refusal = Futures.cause(e);
        skip(context, first, refusal);
      } else {
        fail(context, Futures.cause(e));
      }
      return;
    }
    int length = requireNonNull(head).header().bodyLength();
    body = new byte[gate.trustsLength() ? length : Math.min(length, FIRST_CAPACITY)];
    fill(context, first);
  }

  private void skip(ChannelHandlerContext context, ByteBuf in, Throwable cause) {
    int length = requireNonNull(head).header().bodyLength();
    int count = Math.min(in.readableBytes(), length - filled);
    gate.arrived(in.nioBuffer(in.readerIndex(), count));
    filled += count;
    if (filled == length) {
      fail(context, cause);
    }
  }

  private void fill(ChannelHandlerContext context, ByteBuf in) {
    FrameHead known = requireNonNull(head);
    byte[] bytes = requireNonNull(body);
    int length = known.header().bodyLength();
    int count = Math.min(in.readableBytes(), length - filled);
    if (filled + count > bytes.length) {
      body = bytes = Arrays.copyOf(bytes, (int) Math.min(length, 2L * (filled + count)));
    }
    in.readBytes(bytes, filled, count);
    gate.arrived(ByteBuffer.wrap(bytes, filled, count));
    filled += count;
    if (filled == length) {
      finish(context);
      frame.complete(new Frame(known, bytes));
    }
  }

  private void fail(ChannelHandlerContext context, Throwable cause) {
    if (!frame.isDone()) {
      finish(context);
      frame.completeExceptionally(Objects.requireNonNullElse(refusal, cause));
    }
  }

  private void finish(ChannelHandlerContext context) {
    early = Unpooled.EMPTY_BUFFER;
    body = null;
    if (context.pipeline().context(timeout) != null) {
      context.pipeline().remove(timeout);
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    fail(
        context,
        new Failure(Failure.Kind.CLOSED, "the connection closed before a whole message came"));
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    fail(
        context,
        new Failure(Failure.Kind.CLOSED, "the connection broke: " + Transport.reason(cause)));
    Channels.close(context.channel());
  }
}
