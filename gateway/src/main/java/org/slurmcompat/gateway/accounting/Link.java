package org.slurmcompat.gateway.accounting;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.timeout.IdleStateHandler;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Outgoing;
import org.slurmcompat.gateway.pipeline.Body;

/**
 * One end of a connection in slurmdbd's framing. It may rest between messages for any time, but not
 * stall within one, and reads ahead of its user by no more than a small message.
 */
final class Link extends ChannelInboundHandlerAdapter {
  private static final int SMALL_BYTES = 64 * 1024;

  /** Decides on a message by its type and length. */
  interface Gate {
    /** Completes when the body may come in. */
    CompletableFuture<?> admit(int type, int bodyLength);
  }

  private record Reading(Gate gate, CompletableFuture<AccountingFrame> frame) {}

  private final Channel channel;
  private final Duration stall;
  private final boolean isClient;
  private final ByteBuf early = Unpooled.buffer(0);
  private @Nullable Reading reading;
  private @Nullable CompletableFuture<?> admitted;
  private byte @Nullable [] body;
  private int type;
  private int length;
  private int filled;
  private @Nullable Failure refusal;

  private Link(Channel channel, Duration stall, boolean isClient) {
    this.isClient = isClient;
    this.channel = channel;
    this.stall = stall;
  }

  static Link fromClient(Channel channel, Duration stall) {
    return on(channel, stall, true);
  }

  static Link toDaemon(Channel channel, Duration stall) {
    return on(channel, stall, false);
  }

  private static Link on(Channel channel, Duration stall, boolean isClient) {
    Link link = new Link(channel, stall, isClient);
    channel
        .pipeline()
        .addLast(new IdleStateHandler(stall.toMillis(), 0, 0, TimeUnit.MILLISECONDS), link);
    return link;
  }

  Channel channel() {
    return channel;
  }

  /** The next message. After a failure the link is good only for sending. */
  CompletableFuture<AccountingFrame> read(Gate gate) {
    Reading next = new Reading(gate, new CompletableFuture<>());
    channel
        .eventLoop()
        .execute(
            () -> {
              reading = next;
              advance();
            });
    return next.frame();
  }

  CompletableFuture<Void> send(Body message) {
    return Outgoing.send(
        channel,
        AccountingFrame.head(message.header().type(), message.size()),
        message.bytes(),
        stall);
  }

  void close() {
    Channels.close(channel);
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf in = (ByteBuf) message;
    try {
      fill(in);
      early.writeBytes(in);
    } finally {
      in.release();
    }
    advance();
  }

  private void advance() {
    Reading current = reading;
    try {
      if (current != null && takeFrame(current.gate())) {
        AccountingFrame frame = new AccountingFrame(type, requireNonNull(body));
        reset();
        current.frame().complete(frame);
      } else if (!channel.isActive()) {
        fail(new Failure(Failure.Kind.CLOSED, "the connection closed"));
      }
    } catch (RuntimeException e) {
      fail(Futures.cause(e));
    }
    channel.config().setAutoRead(early.readableBytes() <= SMALL_BYTES);
  }

  private boolean takeFrame(Gate gate) {
    if (admitted == null) {
      if (early.readableBytes() < AccountingFrame.HEAD_LENGTH) {
        return false;
      }
      admitted = readHead(gate);
    }
    if (!admitted.isDone()) {
      return false;
    }
    if (isRefusedForSize(admitted)) {
      skip();
      return false;
    }
    admitted.join();
    // A small length may be a stranger's, so it costs memory only as its bytes arrive.
    if (body == null && (length > SMALL_BYTES || early.readableBytes() >= length)) {
      body = new byte[length];
    }
    fill(early);
    early.discardReadBytes();
    return body != null && filled == length;
  }

  /** A client that is cut off in mid-message never reads why, so its body is read past. */
  private boolean isRefusedForSize(CompletableFuture<?> decision) {
    Futures.whenDone(
        decision,
        thrown ->
            refusal =
                isClient
                        && thrown instanceof Failure failure
                        && failure.kind() == Failure.Kind.TOO_LARGE
                    ? failure
                    : null);
    return refusal != null;
  }

  private void skip() {
    int count = Math.min(early.readableBytes(), length - filled);
    early.skipBytes(count).discardReadBytes();
    filled += count;
    if (filled == length) {
      throw requireNonNull(refusal);
    }
  }

  private CompletableFuture<?> readHead(Gate gate) {
    long announced = early.readUnsignedInt();
    if (announced < Short.BYTES || announced > Frame.MAX_LENGTH) {
      throw new MalformedMessage("a frame cannot be %d bytes long".formatted(announced));
    }
    type = early.readUnsignedShort();
    length = (int) announced - Short.BYTES;
    CompletableFuture<?> decision =
        Futures.attempt(() -> gate.admit(type, length).thenAccept(unused -> {}));
    if (!decision.isDone()) {
      Futures.whenDone(decision, unused -> channel.eventLoop().execute(this::advance));
    }
    return decision;
  }

  private void fill(ByteBuf in) {
    if (body != null) {
      int count = Math.min(in.readableBytes(), length - filled);
      in.readBytes(body, filled, count);
      filled += count;
    }
  }

  private void reset() {
    reading = null;
    admitted = null;
    refusal = null;
    body = null;
    filled = 0;
  }

  private void fail(Throwable cause) {
    Reading current = reading;
    Throwable first = Objects.requireNonNullElse(refusal, cause);
    reset();
    if (current != null) {
      current.frame().completeExceptionally(first);
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object idle) {
    boolean isWithinMessage = admitted != null ? admitted.isDone() : early.isReadable();
    if (isWithinMessage) {
      fail(
          new Failure(
              Failure.Kind.TIMEOUT, "a message stalled for %d s".formatted(stall.toSeconds())));
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    advance();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    close();
  }
}
