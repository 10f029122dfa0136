package org.slurmcompat.gateway.record;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.AuthPolicy;
import org.slurmcompat.codecs.auth.Authenticator;
import org.slurmcompat.codecs.auth.Caller;
import org.slurmcompat.codecs.auth.Keys;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.steps.ReturnPorts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.conf.Node;
import org.slurmcompat.matrix.conf.NodeAliases;

/** Brings what srun and its kin exchange with nodes, and all that calls them back, to a relay. */
final class StepTaps {
  private static final String PMI_BARRIER = "PMI_KVS_GET_REQ";

  private final Relay relay;
  private final Map<HostPort, Integer> standIns = new HashMap<>();
  private final @Nullable Authenticator authenticator;

  /** Without keys no request can be changed, so callbacks go straight to the command. */
  StepTaps(Relay relay, @Nullable Keys keys) {
    this.relay = relay;
    AuthPolicy lenient = new AuthPolicy(0, 0, false, false);
    authenticator = keys == null ? null : new Authenticator(keys, lenient, Clock.systemUTC());
    relay.rewriteRequests(this::withStandIns);
  }

  /** Listens where a client's configuration puts the nodes. */
  void standInFor(List<Node> nodes) throws IOException {
    NodeAliases aliases = new NodeAliases();
    Map<String, List<HostPort>> byAlias = new HashMap<>();
    nodes.forEach(node -> byAlias.put(aliases.addressOf(node.name()), List.of(node.address())));
    relay.alsoFrom(
        new ServerSocket(NodeAliases.port(relay.address().port())),
        dialled -> byAlias.getOrDefault(dialled.getHostAddress(), List.of()));
  }

  /** The request with ports of the relay in place of the command's, signed as its sender. */
  private byte[] withStandIns(byte[] bytes) {
    try {
      Frame frame = Frame.decode(bytes);
      Header header = frame.header();
      String type = Layouts.shipped().messageName(header.type(), header.release());
      boolean isBarrier = type.equals(PMI_BARRIER);
      if (authenticator == null || !(isBarrier || ReturnPorts.REQUESTS.contains(type))) {
        return bytes;
      }
      Caller caller = authenticator.verifyRequest(frame);
      Message request = Message.decode(type, header.release(), frame.body());
      if (isBarrier) {
        standInForTask(request.body());
      } else {
        ReturnPorts.replace(request, port -> standIn(new HostPort("127.0.0.1", port)));
      }
      byte[] body = request.encode(header.release());
      FrameHead head =
          authenticator
              .signer()
              .request(caller, header.withBodyLength(body.length), ByteBuffer.wrap(body));
      return new Frame(head, body).encode();
    } catch (MalformedMessage | AuthFailure | UnknownHostException stillWorthRecording) {
      return bytes;
    }
  }

  /** A task that waits at a PMI-1 barrier names a port of its node for the keys. */
  private void standInForTask(Struct barrier) throws UnknownHostException {
    HostPort task =
        new HostPort(requireNonNull(barrier.text("hostname")), (int) barrier.number("port"));
    barrier.set("port", standIn(task)).set("hostname", InetAddress.getLocalHost().getHostName());
  }

  private synchronized int standIn(HostPort target) {
    return standIns.computeIfAbsent(
        target,
        unused -> {
          try {
            ServerSocket listener = new ServerSocket(0);
            relay.alsoFrom(listener, dialled -> List.of(target));
            return listener.getLocalPort();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
