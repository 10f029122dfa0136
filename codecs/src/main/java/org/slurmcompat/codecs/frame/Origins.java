package org.slurmcompat.codecs.frame;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import org.slurmcompat.codecs.MalformedMessage;

/**
 * The header's origin address. From 20.11 Slurm swaps an IPv4 address and a port that are already
 * in network order, so its little-endian hosts send them reversed.
 */
final class Origins {
  static final int UNSET = 0;
  static final int IPV4 = 2;
  static final int IPV6 = 10;

  private Origins() {}

  static InetSocketAddress ipv4(int address, int port) {
    try {
      byte[] bytes = ByteBuffer.allocate(Integer.BYTES).putInt(address).array();
      return new InetSocketAddress(InetAddress.getByAddress(bytes), port);
    } catch (UnknownHostException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** Keeps a mapped IPv4 address in its IPv6 form. */
  static InetSocketAddress ipv6(byte[] address, int port) {
    try {
      return new InetSocketAddress(Inet6Address.getByAddress(null, address, -1), port);
    } catch (UnknownHostException wrongLength) {
      throw new MalformedMessage("an IPv6 address of %d bytes".formatted(address.length));
    }
  }

  static int swapPort(int port) {
    return Short.toUnsignedInt(Short.reverseBytes((short) port));
  }
}
