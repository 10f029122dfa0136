package org.slurmcompat.gateway.clusters;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * The loopback address that stands for each other cluster's controller, since a request does not
 * name its cluster. It follows from the name, so that it still holds after a restart.
 */
public final class ClusterAliases {
  /** Above the nodes' aliases. */
  private static final String NETWORK = "127.255.";

  private static final int COUNT = 0xffff;

  private final Map<String, String> byAddress = new HashMap<>();

  public static boolean contains(InetAddress address) {
    return address.getHostAddress().startsWith(NETWORK);
  }

  synchronized String addressOf(String cluster) {
    CRC32 sum = new CRC32();
    sum.update(cluster.getBytes(UTF_8));
    for (long place = sum.getValue(); ; place++) {
      String address = NETWORK + (place % COUNT >> 8) + "." + (place % COUNT & 0xff);
      if (byAddress.computeIfAbsent(address, free -> cluster).equals(cluster)) {
        return address;
      }
    }
  }

  synchronized Optional<String> at(InetAddress alias) {
    return Optional.ofNullable(byAddress.get(alias.getHostAddress()));
  }
}
