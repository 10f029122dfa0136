package org.slurmcompat.matrix;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host name or address, without brackets, and a TCP port. */
public record HostPort(String host, int port) {
  /** Where the gateway listens, and clients look for it, unless they are told otherwise. */
  public static final String DEFAULT_GATEWAY = "127.0.0.1:6827";

  private static final Pattern FORM = Pattern.compile("(?:\\[([\\w:.%-]+)]|([\\w.-]+)):(\\d{1,5})");

  public HostPort {
    if (port < 0 || port > 0xffff) {
      throw new IllegalArgumentException("%d is not a TCP port".formatted(port));
    }
  }

  /** Reads {@code login1:6827}, {@code 10.0.0.1:6827} or {@code [::1]:6827}. */
  public static HostPort parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "'%s' is not HOST:PORT (an IPv6 address needs brackets: [::1]:6827)".formatted(text));
    }
    String host = parts.group(1) != null ? parts.group(1) : parts.group(2);
    return new HostPort(host, Integer.parseInt(parts.group(3)));
  }

  public boolean isIpv6() {
    return host.contains(":");
  }

  @Override
  public String toString() {
    return (isIpv6() ? "[" + host + "]" : host) + ":" + port;
  }
}
