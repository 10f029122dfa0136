package org.slurmcompat.gateway.net;

import io.netty.channel.Channel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.codecs.auth.ThisProcess;

/** Tells whose the other end of a connection within this host is, from the kernel's tables. */
public final class Connected {
  private Connected() {}

  /** Whether it is this process's user's. This blocks, and reads every connection of the host. */
  public static boolean isOwn(Channel accepted) {
    Pattern theirs =
        Pattern.compile(
            " *\\d+: \\w*0100007F:%04X \\w*0100007F:%04X 01 \\S+ \\S+ \\S+ +%d .*"
                .formatted(
                    ((InetSocketAddress) accepted.remoteAddress()).getPort(),
                    ((InetSocketAddress) accepted.localAddress()).getPort(),
                    ThisProcess.UID));
    return ((InetSocketAddress) accepted.remoteAddress())
            .getAddress()
            .getHostAddress()
            .equals("127.0.0.1")
        && Stream.of("tcp", "tcp6").anyMatch(table -> lists(table, theirs));
  }

  private static boolean lists(String table, Pattern connection) {
    try (Stream<String> lines = Files.lines(Path.of("/proc/self/net", table))) {
      return lines.anyMatch(connection.asMatchPredicate());
    } catch (IOException ipv6IsTurnedOff) {
      return false;
    }
  }
}
