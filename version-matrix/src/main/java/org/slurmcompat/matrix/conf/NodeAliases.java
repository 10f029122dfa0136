package org.slurmcompat.matrix.conf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.slurmcompat.matrix.HostPort;

/**
 * Where clients find each node when a gateway stands in for it. A message to slurmd does not name
 * its node, so each node gets a loopback address of its own.
 *
 * <p>The address follows from the name, so that a client's file stays right when the site adds or
 * removes other nodes. Only where two names would share one does the later name move aside.
 */
public final class NodeAliases {
  /** 127.1.0.0 to 127.254.255.255, clear of the addresses that hosts use themselves. */
  private static final int FIRST = 0x7f010000;

  private static final int COUNT = 254 << 16;
  private static final int STRIDE = 1_000_003;
  private static final int PORT_OFFSET = 2;
  private static final Pattern STEM_AND_NUMBER = Pattern.compile("(.*?)(\\d{0,9})");

  private final Map<String, Integer> addresses = new LinkedHashMap<>();
  private final Set<Integer> taken = new HashSet<>();

  /** Whether clients that dial the gateway here are on its host, and so can reach the aliases. */
  public static boolean areReachableVia(HostPort gateway) {
    try {
      return InetAddress.getByName(gateway.host()).isLoopbackAddress();
    } catch (UnknownHostException elsewhere) {
      return false;
    }
  }

  /** The port of every alias. */
  public static int port(int gatewayPort) {
    return gatewayPort + PORT_OFFSET;
  }

  /** The node's address, which it keeps from now on. */
  public String addressOf(String node) {
    int address = addresses.computeIfAbsent(node, this::firstFree);
    return network(address) + (address & 0xff);
  }

  /** Writes the nodes that have an address, a line for each run of consecutive ones. */
  void writeTo(ConfWriter out) {
    List<String> names = List.copyOf(addresses.keySet());
    List<Integer> numbers = List.copyOf(addresses.values());
    int start = 0;
    for (int end = 1; end <= names.size(); end++) {
      int first = numbers.get(start);
      if (end == names.size()
          || numbers.get(end) != first + end - start
          || (numbers.get(end) & 0xff) == 0) {
        out.nodes(
            String.join(",", names.subList(start, end)),
            "%s[%d-%d]".formatted(network(first), first & 0xff, numbers.get(end - 1) & 0xff));
        start = end;
      }
    }
  }

  private int firstFree(String node) {
    Matcher parts = STEM_AND_NUMBER.matcher(node);
    boolean numbered = parts.matches() && !parts.group(2).isEmpty();
    CRC32 stem = new CRC32();
    stem.update((numbered ? parts.group(1) : node).getBytes(UTF_8));
    long place = stem.getValue() + (numbered ? Long.parseLong(parts.group(2)) : 0);
    while (!taken.add(FIRST + (int) (place % COUNT))) {
      place += STRIDE;
    }
    return FIRST + (int) (place % COUNT);
  }

  private static String network(int address) {
    return "127.%d.%d.".formatted((address >> 16) & 0xff, (address >> 8) & 0xff);
  }
}
