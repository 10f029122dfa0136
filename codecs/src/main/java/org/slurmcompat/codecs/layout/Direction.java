package org.slurmcompat.codecs.layout;

import java.util.function.Predicate;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.matrix.Release;

/** A pair of releases, and whether what crosses is a request, which may lose nothing unasked. */
public record Direction(Release from, Release to, boolean isRequest) {
  public static Direction request(Release client, Release controller) {
    return new Direction(client, controller, true);
  }

  public static Direction reply(Release controller, Release client) {
    return new Direction(controller, client, false);
  }

  /** Refuses what only some releases have. */
  public Refusal lacking(String what, Predicate<Release> has) {
    return Refusal.lacking(what, from, to, has);
  }
}
