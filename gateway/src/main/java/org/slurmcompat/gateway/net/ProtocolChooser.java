package org.slurmcompat.gateway.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;

/** Hands a new connection to the first protocol that knows its opening. */
public final class ProtocolChooser extends ByteToMessageDecoder {
  private final List<Protocol> protocols;

  public ProtocolChooser(List<Protocol> protocols) {
    this.protocols = protocols;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
    if (in.readableBytes() < Protocol.OPENING_BYTES) {
      return;
    }
    for (Protocol protocol : protocols) {
      if (protocol.opensWith(in.nioBuffer(in.readerIndex(), Protocol.OPENING_BYTES))) {
        protocol.serve(context.channel());
        context.pipeline().remove(this);
        return;
      }
    }
    Channels.close(context.channel());
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    Channels.close(context.channel());
  }
}
