package org.slurmcompat.gateway.net;

import io.netty.channel.Channel;

/** Ends connections, and notices their end. Closing cannot fail in a way that we could act on. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Channels {
  private Channels() {}

  public static void close(Channel channel) {
    channel.close();
  }

  public static void whenClosed(Channel channel, Runnable action) {
    channel.closeFuture().addListener(closed -> action.run());
  }
}
