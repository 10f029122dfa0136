package org.slurmcompat.gateway.net;

import java.net.InetSocketAddress;

/**
 * A socket on which a process of this host listens.
 *
 * @param host the address at which it is reached
 * @param inode tells it from an earlier or later socket on the same port
 * @param isIpv6 which of the kernel's two tables lists it
 */
public record Listener(String host, int port, long uid, long inode, boolean isIpv6) {
  public InetSocketAddress address() {
    return new InetSocketAddress(host, port);
  }
}
