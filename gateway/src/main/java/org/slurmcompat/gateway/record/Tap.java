package org.slurmcompat.gateway.record;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.matrix.HostPort;

/** One connection on its way through a relay, and a copy of what passes. */
final class Tap {
  private static final int CONNECT_TIMEOUT_MILLIS = 10_000;

  private final Socket client;
  private final AtomicLong bytesLeft;
  private final ByteArrayOutputStream sent = new ByteArrayOutputStream();
  private final ByteArrayOutputStream answered = new ByteArrayOutputStream();
  private final Thread thread;
  private volatile Socket server = new Socket();
  private volatile @Nullable String unreachable;

  /** Starts relaying to the first server that accepts; keeps a copy while there are bytes left. */
  static Tap start(Socket client, Relay.Servers servers, AtomicLong bytesLeft) {
    Tap tap = new Tap(client, servers, bytesLeft);
    tap.thread.start();
    return tap;
  }

  private Tap(Socket client, Relay.Servers servers, AtomicLong bytesLeft) {
    this.client = client;
    this.bytesLeft = bytesLeft;
    this.thread = Relay.daemon(() -> relay(servers));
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

  private void relay(Relay.Servers servers) {
    try {
      byte[] start = client.getInputStream().readNBytes(AccountingFrame.HEAD_LENGTH);
      if (connect(AccountingFrame.begins(start) ? servers.accounting() : servers.controllers())) {
        sent.writeBytes(start);
        server.getOutputStream().write(start);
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

  private boolean connect(List<HostPort> servers) {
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
    unreachable = String.join(" or ", failures);
    return false;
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
