package org.slurmcompat.gateway.net;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.util.NetUtil;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One reading of the kernel's tables of listening TCP sockets. It can miss one while others change.
 */
final class ListenerTable {
  private static final Path IPV4 = Path.of("/proc/self/net/tcp");
  private static final Path IPV6 = Path.of("/proc/self/net/tcp6");
  private static final String LISTENING = "0A";

  /** The kernel searches its table of connections until it has filled what is asked for. */
  private static final int READ_BYTES = 1024;

  /** A line of a table, which is worth parsing further only if its port is asked for. */
  private record Row(String text, boolean isIpv6) {}

  private final Map<Boolean, Map<Integer, List<Row>>> rowsByFamily = new HashMap<>();

  /** The user's listener on this port. This blocks. */
  Optional<Listener> find(int port, long uid) {
    return on(port, false)
        .filter(listener -> listener.uid() == uid)
        .findFirst()
        .or(() -> on(port, true).filter(listener -> listener.uid() == uid).findFirst());
  }

  /** This blocks. */
  boolean lists(Listener listener) {
    return on(listener.port(), listener.isIpv6()).anyMatch(listener::equals);
  }

  private Stream<Listener> on(int port, boolean isIpv6) {
    return rowsByFamily
        .computeIfAbsent(isIpv6, ListenerTable::read)
        .getOrDefault(port, List.of())
        .stream()
        .map(row -> listenerOf(row, port));
  }

  /** Listeners come first, so the connections of a busy host are never read. */
  private static Map<Integer, List<Row>> read(boolean isIpv6) {
    Map<Integer, List<Row>> rows = new HashMap<>();
    try (BufferedReader lines =
        new BufferedReader(
            Channels.newReader(
                FileChannel.open(isIpv6 ? IPV6 : IPV4), US_ASCII.newDecoder(), READ_BYTES),
            READ_BYTES)) {
      lines.readLine();
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        int local = line.indexOf(':', line.indexOf(':') + 1) + 1;
        int state = line.indexOf(' ', line.indexOf(':', local)) + 1;
        if (!line.startsWith(LISTENING, state)) {
          break;
        }
        rows.computeIfAbsent(
                Integer.parseInt(line, local, local + 4, 16), port -> new ArrayList<>(1))
            .add(new Row(line, isIpv6));
      }
    } catch (NoSuchFileException ipv6IsTurnedOff) {
      return rows;
    } catch (IOException e) {
      throw new Failure(
          Failure.Kind.FAULT, "the gateway cannot read which ports are open: " + e.getMessage(), e);
    }
    return rows;
  }

  private static Listener listenerOf(Row row, int port) {
    String[] columns = row.text.strip().split(" +", -1);
    return new Listener(
        host(columns[1].substring(0, columns[1].indexOf(':'))),
        port,
        Long.parseLong(columns[7]),
        Long.parseLong(columns[9]),
        row.isIpv6);
  }

  /** Linux prints an address as 32-bit words in the host's byte order. */
  private static String host(String hex) {
    if (hex.chars().allMatch(digit -> digit == '0')) {
      return "127.0.0.1";
    }
    ByteBuffer bytes = ByteBuffer.allocate(hex.length() / 2).order(ByteOrder.nativeOrder());
    for (int at = 0; at < hex.length(); at += 8) {
      bytes.putInt(Integer.parseUnsignedInt(hex, at, at + 8, 16));
    }
    return NetUtil.bytesToIpAddress(bytes.array());
  }
}
