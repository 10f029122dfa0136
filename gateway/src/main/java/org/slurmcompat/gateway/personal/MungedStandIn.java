package org.slurmcompat.gateway.personal;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.auth.OwnMunged;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.codecs.munge.Munged;

/**
 * A socket at which commands that know only MUNGE can sign, at a site that has auth/slurm. It lies
 * in the user's private directory, which is all that keeps other users from it.
 */
public final class MungedStandIn implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(MungedStandIn.class);
  private static final int KEY_BYTES = 32;

  private final ServerSocketChannel server;
  private final Path socket;
  private final OwnMunged munged;
  private final ExecutorService threads = Executors.newCachedThreadPool(MungedStandIn::daemon);

  private MungedStandIn(ServerSocketChannel server, Path socket, OwnMunged munged) {
    this.server = server;
    this.socket = socket;
    this.munged = munged;
  }

  /** The key outlasts a crash, so that the next gateway can take up what this one carried. */
  static MungedStandIn open(Slot slot) throws IOException {
    if (!Files.exists(slot.mungeKey())) {
      byte[] key = new byte[KEY_BYTES];
      new SecureRandom().nextBytes(key);
      RunFiles.replace(slot.mungeKey(), HexFormat.of().formatHex(key));
    }
    return open(slot.mungeKey(), slot.mungeSocket());
  }

  /** Signs with this key. It makes the socket's directory private. */
  public static MungedStandIn open(Path key, Path socket) throws IOException {
    OwnMunged munged = new OwnMunged(MungeKey.load(key), Clock.systemUTC());
    // The user may have made the directory, with any mode.
    Files.setPosixFilePermissions(
        requireNonNull(socket.getParent()), PosixFilePermissions.fromString("rwx------"));
    Files.deleteIfExists(socket);
    ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      server.bind(UnixDomainSocketAddress.of(socket), 1024);
    } catch (IOException e) {
      server.close();
      throw new IOException(
          "cannot listen at %s: %s; set COMPAT_RUNTIME_DIR to a short path on this host"
              .formatted(socket, e.getMessage()),
          e);
    }
    MungedStandIn standIn = new MungedStandIn(server, socket, munged);
    standIn.threads.execute(standIn::acceptAll);
    return standIn;
  }

  private void acceptAll() {
    try {
      while (true) {
        SocketChannel command = server.accept();
        threads.execute(() -> answer(command));
      }
    } catch (IOException | RejectedExecutionException e) {
      if (server.isOpen()) {
        LOG.error("commands can no longer sign at {}: {}", socket, e.getMessage());
      }
    }
  }

  private void answer(SocketChannel command) {
    try (command) {
      DataInputStream in = new DataInputStream(Channels.newInputStream(command));
      byte[] head = new byte[Munged.HEAD_LENGTH];
      in.readFully(head);
      int length = Munged.lengthAfter(ByteBuffer.wrap(head));
      byte[] request = Arrays.copyOf(head, head.length + length);
      in.readFully(request, head.length, length);
      command.write(ByteBuffer.wrap(munged.answer(request)));
    } catch (IOException e) {
      LOG.warn("a request at {} got no answer: {}", socket, e.toString());
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "munged");
    thread.setDaemon(true);
    return thread;
  }

  @Override
  public void close() throws IOException {
    server.close();
    threads.shutdownNow();
    Files.deleteIfExists(socket);
  }
}
