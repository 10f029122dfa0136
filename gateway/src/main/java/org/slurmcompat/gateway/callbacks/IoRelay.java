package org.slurmcompat.gateway.callbacks;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.codecs.steps.IoGreeting;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Listener;
import org.slurmcompat.gateway.net.PromptAcks;
import org.slurmcompat.gateway.net.Splice;

/**
 * One node's connection for a step's input and output. Only its first record differs by release.
 */
public final class IoRelay extends ChannelInboundHandlerAdapter {
  /**
   * What the two ends expect of that record.
   *
   * @param nodeKey what a node must show
   * @param takesShortKey whether its first 8 bytes will do, which is all that Slurm sent to 20.11
   * @param commandKey what the command is shown in its place
   */
  public record Ends(String nodeKey, boolean takesShortKey, String commandKey) {}

  private final Relays relays;
  private final Carried carried;
  private final Listener command;
  private final Ends ends;
  private final ByteBuf early = Unpooled.buffer(0);
  private boolean greeted;

  IoRelay(Relays relays, Carried carried, Listener command, Ends ends) {
    this.relays = relays;
    this.carried = carried;
    this.command = command;
    this.ends = ends;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf in = (ByteBuf) message;
    early.writeBytes(in);
    in.release();
    if (greeted || early.readableBytes() < Integer.BYTES) {
      return;
    }
    int length = IoGreeting.length(early.getInt(0), ends.nodeKey());
    if (early.readableBytes() >= length) {
      byte[] record = new byte[length];
      early.readBytes(record);
      greet(context.channel(), IoGreeting.decode(record));
    }
  }

  private void greet(Channel node, IoGreeting greeting) {
    greeted = true;
    if (!greeting.shows(ends.nodeKey(), ends.takesShortKey())) {
      Channels.close(node);
      return;
    }
    Splice.pause(node);
    CompletableFuture<Void> joined =
        Futures.attempt(
                () -> {
                  relays.core().relayed().identify(node, carried.party().uid());
                  return relays.listeners().connect(command);
                })
            .thenComposeAsync(opened -> join(node, opened, greeting), node.eventLoop());
    Futures.whenDone(
        joined,
        thrown -> {
          if (thrown != null) {
            Channels.close(node);
            if (!Failure.is(thrown, Failure.Kind.UNREACHABLE)) {
              var unused = carried.cut(thrown);
            }
          }
        });
  }

  private CompletableFuture<Void> join(Channel node, Channel opened, IoGreeting greeting) {
    byte[] record = greeting.encode(carried.party().release(), ends.commandKey());
    ChannelFuture written =
        opened.writeAndFlush(Unpooled.wrappedBuffer(Unpooled.wrappedBuffer(record), early));
    CompletableFuture<Void> delivered = Splice.join(node, opened);
    node.pipeline().addFirst(new PromptAcks());
    return Futures.of(written)
        .handle(
            (sent, commandHasLeft) -> {
              carried.streams().joined(greeting.bringsOutput() ? delivered : Futures.done());
              return null;
            });
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    Channels.close(context.channel());
  }
}
