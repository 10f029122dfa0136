package org.slurmcompat.gateway.record;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.matrix.HostPort;

/** One connection on its way through a relay, and a copy of what passes. */
final class Tap {
  private static final int CONNECT_TIMEOUT_MILLIS = 10_000;

  /**
   * Where a connection goes.
   *
   * @param mustReach whether it spoils the recording if no server accepts
   * @param rewrite what to make of the first frame
   */
  record Route(Relay.Servers servers, boolean mustReach, @Nullable UnaryOperator<byte[]> rewrite) {}

  private final Socket client;
  private final AtomicLong bytesLeft;
  private final ByteArrayOutputStream sent = new ByteArrayOutputStream();
  private final ByteArrayOutputStream answered = new ByteArrayOutputStream();
  private final Thread thread;
  private volatile Socket server = new Socket();
  private volatile @Nullable String unreachable;

  /** Starts relaying to the first server that accepts; keeps a copy while there are bytes left. */
  static Tap start(Socket client, Route route, AtomicLong bytesLeft) {
    Tap tap = new Tap(client, route, bytesLeft);
    tap.thread.start();
    return tap;
  }

  private Tap(Socket client, Route route, AtomicLong bytesLeft) {
    this.client = client;
    this.bytesLeft = bytesLeft;
    this.thread = Relay.daemon(() -> relay(route));
  }

  /** Waits until both sides have closed or the deadline has passed, and then hangs up. */
  Traffic finish(Instant deadline) throws IOException, InterruptedException {
    thread.join(Math.max(1, Duration.between(Instant.now(), deadline).toMillis()));
    hangUp();
    if (unreachable != null) {
      throw new IOException("cannot reach " + unreachable);
    }
    return new Traffic(sent.toByteArray(), answered.toByteArray());
  }

  void hangUp() {
    for (Socket socket : List.of(client, server)) {
      try {
        socket.close();
      } catch (IOException alreadyGone) {
        // Closed is all that is wanted.
      }
    }
  }

  private void relay(Route route) {
    try {
      byte[] start = client.getInputStream().readNBytes(AccountingFrame.HEAD_LENGTH);
      boolean isAccounting = AccountingFrame.begins(start);
      Relay.Servers servers = route.servers();
      if (connect(isAccounting ? servers.accounting() : servers.controllers(), route.mustReach())) {
        sent.writeBytes(start);
        UnaryOperator<byte[]> rewrite = isAccounting ? null : route.rewrite();
        server.getOutputStream().write(rewrite == null ? start : rewrite.apply(restOfFrame()));
        Thread answers = Relay.daemon(() -> copy(server, client, answered));
        answers.start();
        copy(client, server, sent);
        answers.join();
      }
    } catch (IOException reset) {
      // What passed until then is kept.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      hangUp();
    }
  }

  private boolean connect(List<HostPort> servers, boolean mustReach) {
    List<String> failures = new ArrayList<>();
    for (HostPort address : servers) {
      try {
        server = new Socket();
        server.connect(
            new InetSocketAddress(address.host(), address.port()), CONNECT_TIMEOUT_MILLIS);
        return true;
      } catch (IOException e) {
        String cause = e instanceof UnknownHostException ? "unknown host" : e.getMessage();
        failures.add("%s (%s)".formatted(address, cause));
      }
    }
    unreachable = mustReach ? String.join(" or ", failures) : null;
    return false;
  }

  /** Reads on to the end of the first frame, and gives all of it. */
  private byte[] restOfFrame() throws IOException {
    if (sent.size() > Integer.BYTES) {
      long length = Integer.toUnsignedLong(ByteBuffer.wrap(sent.toByteArray()).getInt());
      long missing = Math.min(Integer.BYTES + length - sent.size(), bytesLeft.get());
      sent.writeBytes(client.getInputStream().readNBytes((int) Math.max(0, missing)));
      bytesLeft.addAndGet(-sent.size());
    }
    return sent.toByteArray();
  }

  private void copy(Socket from, Socket to, ByteArrayOutputStream kept) {
    byte[] buffer = new byte[64 * 1024];
    try {
      to.setTcpNoDelay(true);
      for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
        if (bytesLeft.addAndGet(-count) >= 0) {
          kept.write(buffer, 0, count);
        }
        to.getOutputStream().write(buffer, 0, count);
      }
      to.shutdownOutput();
    } catch (IOException reset) {
      hangUp();
    }
  }
}
