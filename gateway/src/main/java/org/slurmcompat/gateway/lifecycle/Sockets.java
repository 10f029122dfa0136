package org.slurmcompat.gateway.lifecycle;

import java.util.List;

/**
 * Descriptors of listening sockets that another process has opened: for commands, and for nodes.
 */
public record Sockets(List<Integer> gateway, List<Integer> nodes) {
  public static final Sockets NONE = new Sockets(List.of(), List.of());

  public boolean isEmpty() {
    return gateway.isEmpty() && nodes.isEmpty();
  }
}
