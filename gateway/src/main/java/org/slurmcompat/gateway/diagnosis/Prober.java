package org.slurmcompat.gateway.diagnosis;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ClientConfig;

/** Sends requests that change nothing to one controller. Its answers are read, not verified. */
record Prober(HostPort endpoint, ProbeSigner munge, Duration timeout) {
  private static final int MAX_REPLY_BYTES = 16 << 20;

  /** With these a controller turns a message away unread. */
  private static final Set<String> REJECTIONS =
      Set.of(
          "SLURM_PROTOCOL_AUTHENTICATION_ERROR",
          "SLURM_PROTOCOL_VERSION_ERROR",
          "ESLURM_PROTOCOL_INCOMPLETE_PACKET");

  /** With these a gateway says that nothing is behind it. */
  private static final Set<String> NO_CONTROLLER =
      Set.of(Failure.Kind.UNREACHABLE.slurmError(), Failure.Kind.TIMEOUT.slurmError());

  /** The newest release in which a ping is answered, which for a controller is its own. */
  Optional<Release> newestAnswered() throws IOException, ProbeSigner.Failure {
    int answeredOtherwise = 0;
    for (Release release :
        Arrays.stream(Release.values()).sorted(Comparator.reverseOrder()).toList()) {
      try {
        if (ping(release)) {
          return Optional.of(release);
        }
      } catch (ProtocolException notSlurm) {
        if (++answeredOtherwise == Release.values().length) {
          throw notSlurm;
        }
      }
    }
    return Optional.empty();
  }

  boolean answers(Release release) throws IOException, ProbeSigner.Failure {
    try {
      return ping(release);
    } catch (ProtocolException notSlurm) {
      return false;
    }
  }

  /** A controller that also serves HTTP answers a protocol outside its window in HTTP. */
  private boolean ping(Release release) throws IOException, ProbeSigner.Failure {
    return ask(release, new Message("REQUEST_PING", new Struct())).isPresent();
  }

  /** The version that the controller reports, maintenance release included. */
  Optional<String> version(Release release) throws IOException, ProbeSigner.Failure {
    return ask(release, new Message("REQUEST_BUILD_INFO", new Struct().set("last_update", 0)))
        .map(reply -> reply.text("version"));
  }

  /** The slurm.conf that a gateway serves to this release. */
  Optional<String> configuration(Release release) throws IOException, ProbeSigner.Failure {
    return ask(release, new Message("REQUEST_CONFIG", new Struct()))
        .flatMap(
            reply ->
                reply.has("slurm_conf")
                    ? Optional.ofNullable(reply.text("slurm_conf"))
                    : reply.structs("files").stream()
                        .filter(file -> ClientConfig.SLURM_CONF.equals(file.text("name")))
                        .findFirst()
                        .map(file -> file.text("content")));
  }

  /** By how many seconds the controller's clock is ahead of this host's. */
  Optional<Long> clockLead(Release release) throws IOException, ProbeSigner.Failure {
    // Command 1 reads the statistics, which start with the time of the request.
    return ask(release, new Message("REQUEST_STATS_INFO", new Struct().set("command_id", 1)))
        .filter(reply -> reply.has("req_time"))
        .map(reply -> reply.number("req_time") - Instant.now().getEpochSecond());
  }

  /**
   * Empty if the controller hangs up or rejects the message.
   *
   * @throws IOException if it cannot be reached, or stays silent
   */
  private Optional<Struct> ask(Release release, Message request)
      throws IOException, ProbeSigner.Failure {
    Layouts layouts = Layouts.shipped();
    byte[] body = request.encode(release);
    Header header = Header.of(release, layouts.messageNumber(request.type(), release), body.length);
    byte[] bytes = new Frame(header, munge.sign(header, body), body).encode();
    try (Socket socket = new Socket()) {
      Optional<Struct> reply =
          Deadline.run(timeout, () -> exchange(socket, bytes))
              .flatMap(frame -> read(frame, release));
      if (reply.filter(answer -> isError(answer, NO_CONTROLLER, release)).isPresent()) {
        throw new IOException("the gateway there is up, but says: " + reply.get().text("text"));
      }
      return reply;
    }
  }

  private Optional<byte[]> exchange(Socket socket, byte[] request) throws IOException {
    socket.connect(new InetSocketAddress(InetAddress.getByName(endpoint.host()), endpoint.port()));
    try {
      socket.getOutputStream().write(request);
      DataInputStream in = new DataInputStream(socket.getInputStream());
      int length = in.readInt();
      if (length < 0 || length > MAX_REPLY_BYTES) {
        throw new ProtocolException("what answers there is not Slurm");
      }
      byte[] reply = ByteBuffer.allocate(Integer.BYTES + length).putInt(length).array();
      in.readFully(reply, Integer.BYTES, length);
      return Optional.of(reply);
    } catch (EOFException | SocketException hungUp) {
      return Optional.empty();
    }
  }

  private static Optional<Struct> read(byte[] bytes, Release release) {
    Layouts layouts = Layouts.shipped();
    try {
      Frame reply = Frame.decode(bytes);
      return layouts
          .message(reply.header().type(), release)
          .filter(unused -> reply.header().release() == release)
          .map(message -> Message.decode(message.name(), release, reply.body()).body())
          .filter(body -> !isError(body, REJECTIONS, release));
    } catch (MalformedMessage unreadable) {
      return Optional.empty();
    }
  }

  private static boolean isError(Struct reply, Set<String> names, Release release) {
    return reply.has("return_code")
        && Layouts.shipped()
            .table("ErrorCode")
            .value(reply.number("return_code"), release)
            .filter(error -> names.contains(error.name()))
            .isPresent();
  }
}
