package org.slurmcompat.gateway.steps;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.net.InetSocketAddress;
import org.slurmcompat.codecs.steps.IoGreeting;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Connections;
import org.slurmcompat.gateway.net.Futures;
import org.slurmcompat.gateway.net.Transport;

/**
 * One node's connection for a step's input and output. Only its first record differs by release.
 */
final class IoRelay extends ChannelInboundHandlerAdapter {
  /**
   * What the two ends expect of that record.
   *
   * @param nodeKey what a node must show
   * @param takesShortKey whether its first 8 bytes will do, which is all that Slurm sent to 20.11
   * @param commandKey what the command is shown in its place
   */
  record Ends(Command command, String nodeKey, boolean takesShortKey, String commandKey) {}

  private final Transport transport;
  private final Connections connections;
  private final Ends ends;
  private final InetSocketAddress commandAddress;
  private final ByteBuf early = Unpooled.buffer(0);
  private boolean greeted;

  IoRelay(
      Transport transport, Connections connections, Ends ends, InetSocketAddress commandAddress) {
    this.transport = transport;
    this.connections = connections;
    this.ends = ends;
    this.commandAddress = commandAddress;
  }

  void start(Channel node) {
    connections.accept(node);
    node.pipeline().addLast(this);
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
    connections.identify(node, ends.command().caller().uid());
    Splice.pause(node);
    byte[] record = greeting.encode(ends.command().release(), ends.commandKey());
    Futures.whenDone(
        Splice.connect(
            transport,
            node,
            commandAddress,
            () -> Unpooled.wrappedBuffer(Unpooled.wrappedBuffer(record), early)),
        thrown -> {
          if (thrown != null) {
            Channels.close(node);
          }
        });
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    Channels.close(context.channel());
  }
}
