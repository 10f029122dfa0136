package org.slurmcompat.gateway.net;

import io.netty.channel.Channel;
import io.netty.channel.unix.FileDescriptor;
import io.netty.channel.unix.UnixChannel;
import java.net.InetSocketAddress;

/** A listening socket that may come from, and go to, another process. It starts out paused. */
public final class Port implements AutoCloseable {
  private final Channel listener;

  Port(Channel listener) {
    this.listener = listener;
  }

  public InetSocketAddress address() {
    return (InetSocketAddress) listener.localAddress();
  }

  public boolean isOpen() {
    return listener.isOpen();
  }

  public void accept() {
    listener.config().setAutoRead(true);
  }

  /** Leaves new connections waiting, for whichever process accepts next. */
  public void pause() {
    listener.eventLoop().submit(() -> listener.config().setAutoRead(false)).awaitUninterruptibly();
  }

  /** A copy's owner is not affected by {@link #close}. */
  public FileDescriptor descriptor() {
    return ((UnixChannel) listener).fd();
  }

  @Override
  public void close() {
    listener.close().awaitUninterruptibly();
  }
}
