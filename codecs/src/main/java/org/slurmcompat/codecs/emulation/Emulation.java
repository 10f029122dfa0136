package org.slurmcompat.codecs.emulation;

import org.slurmcompat.codecs.layout.NamedClasses;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;

/**
 * Answers a request that the controller lacks. A layout names its class after {@code emulated}.
 *
 * <p>It speaks the client's release throughout, and may block.
 */
public interface Emulation {
  /** The reply for the client. Throws a {@code Refusal} where the result would not be the same. */
  Message answer(Struct request, Upstream controller);

  /** The emulation of this name. */
  static Emulation named(String name) {
    return NamedClasses.create(Emulation.class, name);
  }
}
