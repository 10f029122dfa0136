package org.slurmcompat.gateway.diagnosis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.slurmcompat.codecs.munge.Munged;

/** Answers every request on its socket with one credential, which no controller would accept. */
final class FakeMunged implements AutoCloseable {
  private static final byte[] CREDENTIAL = "MUNGE:AAAA:".getBytes(US_ASCII);

  private final Path socket;
  private final ServerSocketChannel listener;
  private final Set<Integer> lifetimes = new CopyOnWriteArraySet<>();

  FakeMunged(Path socket) throws IOException {
    this.socket = socket;
    listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    listener.bind(UnixDomainSocketAddress.of(socket));
    new Thread(this::serve).start();
  }

  Path socket() {
    return socket;
  }

  /** Those that were asked for, in the order of their first request. */
  Set<Integer> lifetimes() {
    return lifetimes;
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void serve() {
    while (listener.isOpen()) {
      try (SocketChannel caller = listener.accept()) {
        DataInputStream in = new DataInputStream(Channels.newInputStream(caller));
        byte[] headWithoutLength = in.readNBytes(Munged.HEAD_LENGTH - Integer.BYTES);
        // The lifetime follows the cipher, the MAC, the compression and an empty realm.
        lifetimes.add(ByteBuffer.wrap(in.readNBytes(in.readInt())).getInt(4));
        int length = Short.BYTES + Integer.BYTES + CREDENTIAL.length;
        ByteBuffer reply = ByteBuffer.allocate(Munged.HEAD_LENGTH + length);
        reply.put(headWithoutLength).putInt(length);
        caller.write(reply.putShort((short) 0).putInt(CREDENTIAL.length).put(CREDENTIAL).flip());
      } catch (IOException closed) {
        return;
      }
    }
  }
}
