package org.slurmcompat.codecs.plan;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Layouts;

/** The plans of the shipped layouts, each compiled on first use. */
public final class Plans {
  private record Key(String message, Direction direction) {}

  private static final Map<Key, Plan> COMPILED = new ConcurrentHashMap<>();

  private Plans() {}

  /** The plan of a message that both releases have. */
  public static Plan of(String message, Direction direction) {
    return COMPILED.computeIfAbsent(
        new Key(message, direction), key -> Plan.ofMessage(Layouts.shipped(), message, direction));
  }
}
