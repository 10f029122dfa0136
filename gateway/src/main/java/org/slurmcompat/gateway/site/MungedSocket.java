package org.slurmcompat.gateway.site;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.slurmcompat.codecs.munge.Munged;

/**
 * The way to one munged of this host. It blocks, for a fraction of a millisecond if all is well.
 */
public record MungedSocket(Path path) implements Munged.Wire {
  private static final Path USUAL = Path.of("/var/run/munge/munge.socket.2");
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  public static Munged at(Optional<Path> configured) {
    return new Munged(new MungedSocket(configured.orElse(USUAL)));
  }

  @Override
  public byte[] ask(byte[] request) throws IOException {
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(path));
        Selector selector = Selector.open()) {
      channel.write(ByteBuffer.wrap(request));
      channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
      byte[] head = read(channel, selector, Munged.HEAD_LENGTH);
      return read(channel, selector, Munged.lengthAfter(ByteBuffer.wrap(head)));
    } catch (IOException e) {
      throw new IOException(
          "munged does not answer at %s: %s. Slurm's own commands need it too: have it started on this host, or in a container mount its directory"
              .formatted(path, e.getMessage()),
          e);
    }
  }

  private static byte[] read(SocketChannel channel, Selector selector, int count)
      throws IOException {
    byte[] bytes = new byte[count];
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    while (buffer.hasRemaining()) {
      if (selector.select(ready -> {}, PATIENCE.toMillis()) == 0) {
        throw new IOException("nothing came for %d s".formatted(PATIENCE.toSeconds()));
      }
      if (channel.read(buffer) < 0) {
        throw new IOException("it hung up");
      }
    }
    return bytes;
  }
}
