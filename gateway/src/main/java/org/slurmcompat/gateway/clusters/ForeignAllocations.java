package org.slurmcompat.gateway.clusters;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.nodes.NodeDirectory;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.HostList;

/**
 * An allocation on another cluster names that cluster's controller, which the command asks from
 * then on, and up to 23.02 also its nodes. Later commands find those in their configuration.
 *
 * @param nodes of the site's own cluster, which gives every name its alias
 */
public record ForeignAllocations(Entrances entrances, NodeDirectory nodes) {
  private static final int IPV4 = 2;

  /** Puts the gateway in a message of the command's release, and tells the cluster. This blocks. */
  public Optional<ClusterId> redirect(Message message, Release client) {
    Optional<ClusterId> cluster = Optional.empty();
    for (Struct allocation : message.components()) {
      if (allocation.has("has_cluster") && allocation.number("has_cluster") != 0) {
        cluster =
            Optional.of(
                entrances.putIn(
                    allocation.struct("cluster"), InetAddress.getLoopbackAddress(), client));
        if (client.isBefore(Release.V23_11)) {
          addNodes(allocation, client);
        }
      }
    }
    return cluster;
  }

  private void addNodes(Struct allocation, Release client) {
    List<Struct> addresses =
        HostList.expand(Objects.requireNonNullElse(allocation.text("node_list"), "")).stream()
            .map(node -> address(nodes.aliasOf(node), client))
            .toList();
    allocation
        .set("has_old_addresses", 1)
        .set("reversed_count", Integer.toUnsignedLong(inMemory(addresses.size())))
        .set("old_addresses", addresses)
        .set("has_node_addresses", 1)
        .set("node_addresses", addresses);
  }

  private Struct address(String alias, Release client) {
    int host = ByteBuffer.wrap(NetUtil.createByteArrayFromIpAddressString(alias)).getInt();
    short port = (short) entrances.aliasPort();
    boolean isAsInMemory = client.isAtLeast(Release.V20_11);
    return new Struct()
        .set("family", IPV4)
        .set("ipv4", Integer.toUnsignedLong(isAsInMemory ? inMemory(host) : host))
        .set("port", Short.toUnsignedLong(isAsInMemory ? inMemory(port) : port));
  }

  /** Some releases pack a number that they have already put in the network's order. */
  private static int inMemory(int number) {
    return ByteBuffer.allocate(Integer.BYTES)
        .putInt(number)
        .order(ByteOrder.nativeOrder())
        .getInt(0);
  }

  private static short inMemory(short number) {
    return ByteBuffer.allocate(Short.BYTES)
        .putShort(number)
        .order(ByteOrder.nativeOrder())
        .getShort(0);
  }
}
