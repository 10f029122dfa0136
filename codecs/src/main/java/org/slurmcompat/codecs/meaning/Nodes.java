package org.slurmcompat.codecs.meaning;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.conf.HostList;

/** The node lists of requests. */
final class Nodes {
  private Nodes() {}

  /** Each name as often as it is listed. None for a list that only the controller can judge. */
  static List<String> in(@Nullable String list) {
    try {
      return list == null ? List.of() : HostList.expand(list);
    } catch (IllegalArgumentException unreadable) {
      return List.of();
    }
  }
}
