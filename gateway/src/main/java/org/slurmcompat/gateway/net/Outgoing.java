package org.slurmcompat.gateway.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.timeout.WriteTimeoutHandler;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;

/** A message that is ready to be sent. Its body is shared, and is never changed. */
public record Outgoing(FrameHead head, ByteBuffer body) {
  /** Netty copies what it is given off the heap, so it is given a piece at a time. */
  private static final int PIECE_BYTES = 256 * 1024;

  public static Outgoing of(Frame frame) {
    return new Outgoing(frame.head(), ByteBuffer.wrap(frame.body()));
  }

  /** Completes when the system has taken the last byte. A peer that stalls is disconnected. */
  public CompletableFuture<Void> send(Channel channel, Duration idle) {
    return send(channel, head.encode(), body, idle);
  }

  /** The same for a message of any framing, whose body follows {@code start}. */
  public static CompletableFuture<Void> send(
      Channel channel, byte[] start, ByteBuffer body, Duration idle) {
    CompletableFuture<Void> sent = new CompletableFuture<>();
    ByteBuf rest = Unpooled.wrappedBuffer(body.duplicate());
    if (channel.pipeline().get(WriteTimeoutHandler.class) == null) {
      channel.pipeline().addFirst(new WriteTimeoutHandler(idle.toMillis(), TimeUnit.MILLISECONDS));
    }
    sendPiece(channel, start, rest, sent);
    return sent;
  }

  private static void sendPiece(
      Channel channel, byte[] start, ByteBuf rest, CompletableFuture<Void> sent) {
    int count = Math.min(rest.readableBytes(), PIECE_BYTES - start.length);
    ByteBuf piece =
        channel.alloc().ioBuffer(start.length + count).writeBytes(start).writeBytes(rest, count);
    var unused =
        channel
            .writeAndFlush(piece)
            .addListener(
                written -> {
                  if (!written.isSuccess()) {
                    sent.completeExceptionally(
                        new Failure(
                            Failure.Kind.CLOSED, "the peer did not take the whole message"));
                  } else if (rest.isReadable()) {
                    channel.eventLoop().execute(() -> sendPiece(channel, new byte[0], rest, sent));
                  } else {
                    sent.complete(null);
                  }
                });
  }
}
