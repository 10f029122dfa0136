package org.slurmcompat.gateway;

import static java.util.Objects.requireNonNull;

import io.netty.channel.ChannelException;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.gateway.lifecycle.Sockets;
import org.slurmcompat.gateway.lifecycle.UsedCredentials;
import org.slurmcompat.gateway.net.Port;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.observe.Metrics;
import org.slurmcompat.gateway.site.ReplayJournal;
import org.slurmcompat.matrix.HostPort;

/** What only one process at a time can have: the ports, the metrics, and the used credentials. */
final class Front implements Closeable {
  /** How long a connection that was accepted last gets to present its credential. */
  private static final Duration LAST_CREDENTIAL = Duration.ofSeconds(1);

  /**
   * A gateway that has just closed its socket for successors lets go of the rest a moment later.
   */
  private static final Duration LAST_BREATH = Duration.ofSeconds(2);

  private final Settings settings;
  private final Parts parts;
  private final Transport transport;
  private final UsedCredentials usedCredentials;
  private @Nullable Port port;
  private @Nullable Metrics metrics;

  Front(Settings settings, Parts parts, UsedCredentials usedCredentials) {
    this.settings = settings;
    this.parts = parts;
    this.transport = parts.core.transport();
    this.usedCredentials = usedCredentials;
  }

  /** The service manager's sockets outrank a predecessor's, and those a new one. */
  void open(Sockets handedOver) throws IOException, InterruptedException {
    Sockets managed = settings.manager().sockets();
    takeState();
    Port own = gatewayPort(managed.gateway(), handedOver.gateway());
    port = own;
    parts.entrances.open(own.address());
    parts.nodePort.open(
        own.address(),
        Stream.concat(managed.nodes().stream(), handedOver.nodes().stream()).toList());
    parts.adoption.start();
    ports().forEach(Port::accept);
  }

  private Port gatewayPort(List<Integer> managed, List<Integer> handedOver) throws IOException {
    HostPort given = settings.listen();
    try {
      Port chosen = managed.isEmpty() ? null : transport.inherit(managed.get(0), parts::accept);
      for (int descriptor : handedOver) {
        Port offered = transport.inherit(descriptor, parts::accept);
        if (chosen == null && isAt(offered.address(), given)) {
          chosen = offered;
        } else {
          offered.close();
        }
      }
      return chosen != null
          ? chosen
          : transport.bind(
              new InetSocketAddress(InetAddress.getByName(given.host()), given.port()),
              parts::accept);
    } catch (CompletionException | ChannelException | UnknownHostException e) {
      throw new IOException(
          "cannot listen on %s: %s"
              .formatted(managed.isEmpty() ? given : "the inherited socket", Transport.reason(e)),
          e);
    }
  }

  private static boolean isAt(InetSocketAddress address, HostPort wanted)
      throws UnknownHostException {
    InetAddress host = InetAddress.getByName(wanted.host());
    return (wanted.port() == 0 || wanted.port() == address.getPort())
        && (host.equals(address.getAddress())
            || (host.isAnyLocalAddress() && address.getAddress().isAnyLocalAddress()));
  }

  private void takeState() throws IOException, InterruptedException {
    long end = System.nanoTime() + LAST_BREATH.toNanos();
    while (true) {
      try {
        usedCredentials.open();
        break;
      } catch (ReplayJournal.InUse e) {
        if (System.nanoTime() - end > 0) {
          String cause =
              settings.state().isGiven()
                  ? e.getMessage()
                  : "cannot listen on %s: Address already in use by another gateway"
                      .formatted(settings.listen());
          throw new IOException(
              cause
                  + (settings.takesOver()
                      ? ", and that one cannot hand over"
                      : "; --take-over replaces it"),
              e);
        }
        Thread.sleep(50);
      }
    }
    if (settings.metricsPort() != null) {
      metrics =
          new Metrics(
              settings.metricsPort(),
              parts.core.usage(),
              parts::load,
              parts.clusters::status,
              parts::status);
    }
  }

  InetSocketAddress address() {
    return requireNonNull(port).address();
  }

  OptionalInt metricsPort() {
    return metrics == null ? OptionalInt.empty() : OptionalInt.of(metrics.port());
  }

  /** The gateway's own port first. */
  private List<Port> ports() {
    return Stream.concat(Stream.ofNullable(port), parts.nodePort.port().stream())
        .filter(Port::isOpen)
        .toList();
  }

  /**
   * Leaves new connections waiting and lets go of the state, so that no credential is taken twice.
   */
  List<Port> pause() throws IOException, InterruptedException {
    List<Port> ports = ports();
    ports.forEach(Port::pause);
    transport.settle();
    long end = System.nanoTime() + LAST_CREDENTIAL.toNanos();
    while (parts.core.clients().unidentified() + parts.core.relayed().unidentified() > 0
        && end - System.nanoTime() > 0) {
      Thread.sleep(2);
    }
    close();
    return ports;
  }

  void resume() throws IOException, InterruptedException {
    try {
      takeState();
    } finally {
      ports().forEach(Port::accept);
    }
  }

  void closePorts() {
    ports().forEach(Port::close);
    parts.entrances.closePorts();
    transport.settle();
  }

  @Override
  public void close() throws IOException {
    if (metrics != null) {
      metrics.close();
      metrics = null;
    }
    usedCredentials.close();
  }
}
