package org.slurmcompat.codecs.emulation;

import org.slurmcompat.codecs.layout.NamedClasses;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * Answers a request that the controller lacks. A layout names its class after {@code emulated}.
 *
 * <p>It speaks the client's release throughout, and may block.
 */
public interface Emulation {
  /** The reply for the client. Throws a {@code Refusal} where the result would not be the same. */
  Message answer(Struct request, Upstream controller);

  /** Whether a controller that has the request still cannot answer it as this client expects. */
  default boolean isAlsoNeeded(Release client, Release controller) {
    return false;
  }

  /** The emulation of this name. */
  static Emulation named(String name) {
    return NamedClasses.create(Emulation.class, name);
  }
}
