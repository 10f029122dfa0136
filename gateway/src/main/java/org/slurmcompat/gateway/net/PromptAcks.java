package org.slurmcompat.gateway.net;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.epoll.EpollChannelOption;

/**
 * Has TCP acknowledge a peer's bytes at once. A node keeps a short line back until the one before
 * it is acknowledged, and drops it if the step ends meanwhile with input unread.
 */
public final class PromptAcks extends ChannelDuplexHandler {
  @Override
  public void channelRead(ChannelHandlerContext context, Object bytes) {
    acknowledge(context);
    context.fireChannelRead(bytes);
  }

  /** Linux goes back to delaying when it sends. */
  @Override
  public void flush(ChannelHandlerContext context) {
    context.flush();
    acknowledge(context);
  }

  private static void acknowledge(ChannelHandlerContext context) {
    if (context.channel().isOpen()) {
      context.channel().config().setOption(EpollChannelOption.TCP_QUICKACK, true);
    }
  }
}
