package org.slurmcompat.gateway.steps;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The TCP ports on which this host's processes listen, as Linux lists them. */
final class ListeningPorts {
  private static final Path IPV4 = Path.of("/proc/self/net/tcp");
  private static final Path IPV6 = Path.of("/proc/self/net/tcp6");
  private static final Pattern SPACES = Pattern.compile(" +");
  private static final String LISTENING = "0A";
  private static final int IPV4_LOOPBACK = 0x7f000001;

  /** A port and the user who listens on it. */
  record Port(int number, long uid) {}

  private ListeningPorts() {}

  /** Where to reach each port. The list can miss one while others open and close. */
  static Map<Port, InetSocketAddress> read() {
    Map<Port, InetSocketAddress> ports = new HashMap<>();
    // The second file is absent where IPv6 is turned off.
    for (Path file : Files.exists(IPV6) ? List.of(IPV6, IPV4) : List.of(IPV4)) {
      try (Stream<String> lines = Files.lines(file)) {
        ports.putAll(parse(lines));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return ports;
  }

  /** Listeners come first, so the connections of a busy host are never read. */
  static Map<Port, InetSocketAddress> parse(Stream<String> lines) {
    Map<Port, InetSocketAddress> ports = new HashMap<>();
    lines
        .skip(1)
        .map(line -> SPACES.split(line.strip(), -1))
        .takeWhile(columns -> columns[3].equals(LISTENING))
        .forEach(
            columns -> {
              int colon = columns[1].indexOf(':');
              int port = Integer.parseInt(columns[1].substring(colon + 1), 16);
              ports.put(
                  new Port(port, Long.parseLong(columns[7])),
                  new InetSocketAddress(address(columns[1].substring(0, colon)), port));
            });
    return ports;
  }

  /** Linux prints an address as 32-bit words in the host's byte order. */
  private static InetAddress address(String hex) {
    ByteBuffer bytes = ByteBuffer.allocate(hex.length() / 2).order(ByteOrder.nativeOrder());
    for (int at = 0; at < hex.length(); at += 8) {
      bytes.putInt(Integer.parseUnsignedInt(hex.substring(at, at + 8), 16));
    }
    try {
      InetAddress address = InetAddress.getByAddress(bytes.array());
      return address.isAnyLocalAddress()
          ? InetAddress.getByAddress(
              ByteBuffer.allocate(Integer.BYTES).putInt(IPV4_LOOPBACK).array())
          : address;
    } catch (UnknownHostException wrongLength) {
      throw new IllegalArgumentException(wrongLength);
    }
  }
}
