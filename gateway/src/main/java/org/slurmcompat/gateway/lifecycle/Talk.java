package org.slurmcompat.gateway.lifecycle;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.unix.DomainSocketReadMode;
import io.netty.channel.unix.FileDescriptor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Port;
import org.slurmcompat.gateway.site.PrivateFolder;

/**
 * A conversation between two gateways on a Unix socket, in single bytes and descriptors. It blocks.
 */
final class Talk extends ChannelInboundHandlerAdapter implements AutoCloseable {
  /** The successor wants the sockets. */
  static final int TAKE_OVER = 'T';

  /** It wants them only from a gateway that has been told to stop. */
  static final int IF_STOPPING = 'S';

  /** It has read how many there are, and can now receive them. */
  static final int SEND = 'F';

  /** It serves. Without this word the old gateway takes up its work again. */
  static final int SERVING = 'D';

  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final int END = -1;

  private final Channel channel;
  private final BlockingQueue<Integer> heard = new LinkedBlockingQueue<>();

  Talk(Channel channel) {
    this.channel = channel;
  }

  /** The folder's number is the version of this conversation. */
  static Path socketIn(Path stateDirectory) throws IOException {
    return PrivateFolder.in(stateDirectory, "hand-over-1").resolve("socket");
  }

  void say(int word) {
    channel.writeAndFlush(Unpooled.wrappedBuffer(new byte[] {(byte) word})).awaitUninterruptibly();
  }

  void give(Port port) {
    channel.writeAndFlush(port.descriptor()).awaitUninterruptibly();
  }

  /** From now on {@link #hear} gives descriptors. */
  void expectDescriptors() {
    channel
        .config()
        .setOption(
            EpollChannelOption.DOMAIN_SOCKET_READ_MODE, DomainSocketReadMode.FILE_DESCRIPTORS);
  }

  /** Empty if the other has hung up or keeps silent. */
  OptionalInt hear() throws InterruptedException {
    Integer word = heard.poll(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    return word == null || word == END ? OptionalInt.empty() : OptionalInt.of(word);
  }

  boolean hears(int word) throws InterruptedException {
    return hear().equals(OptionalInt.of(word));
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (message instanceof FileDescriptor descriptor) {
      heard.add(descriptor.intValue());
      return;
    }
    ByteBuf bytes = (ByteBuf) message;
    while (bytes.isReadable()) {
      heard.add((int) bytes.readUnsignedByte());
    }
    bytes.release();
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    heard.add(END);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    close();
  }

  @Override
  public void close() {
    Channels.close(channel);
  }
}
