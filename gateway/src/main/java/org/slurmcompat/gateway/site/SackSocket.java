package org.slurmcompat.gateway.site;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.codecs.auth.Sackd;
import org.slurmcompat.matrix.conf.SiteConfig;

/**
 * The way to the daemon of this host that signs for auth/slurm: sackd, or one of the cluster's.
 *
 * @param places where it may listen, in the order in which Slurm's commands look
 */
public record SackSocket(List<Path> places) implements Sackd.Wire {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** A token may list a user's groups, and thousands of them fit. */
  private static final int MAX_REPLY_BYTES = 1 << 20;

  public static Sackd of(SiteConfig site, Map<String, String> environment) {
    String named = environment.getOrDefault("SLURM_SACK_SOCKET", "");
    return new Sackd(
        new SackSocket(
            named.isEmpty()
                ? Stream.of("slurm-" + site.clusterName(), "slurm", "slurmctld", "slurmdbd")
                    .map(directory -> Path.of("/run", directory, "sack.socket"))
                    .toList()
                : List.of(Path.of(named))));
  }

  @Override
  public byte[] ask(byte[] request) throws IOException {
    try (SocketChannel channel = connect();
        Selector selector = Selector.open()) {
      channel.write(ByteBuffer.wrap(request));
      channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
      ByteArrayOutputStream reply = new ByteArrayOutputStream();
      ByteBuffer part = ByteBuffer.allocate(4096);
      while (reply.size() < MAX_REPLY_BYTES) {
        if (selector.select(ready -> {}, PATIENCE.toMillis()) == 0) {
          throw new IOException("sackd said nothing for %d s".formatted(PATIENCE.toSeconds()));
        }
        if (channel.read(part.clear()) < 0) {
          break;
        }
        reply.write(part.array(), 0, part.position());
      }
      return reply.toByteArray();
    }
  }

  private SocketChannel connect() throws IOException {
    for (Path place : places) {
      try {
        return SocketChannel.open(UnixDomainSocketAddress.of(place));
      } catch (IOException notHere) {
        // Slurm leaves the socket of a daemon that has ended.
      }
    }
    throw new IOException(
        "sackd does not answer at %s. Slurm's own commands need it too: have it started on this host, or in a container mount its directory"
            .formatted(places.stream().map(Path::toString).collect(Collectors.joining(", "))));
  }
}
