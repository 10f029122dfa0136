package org.slurmcompat.codecs.frame;

import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.matrix.Release;

/** A header whose version belongs to no known release, so that nothing after it can be read. */
public final class UnknownProtocol extends MalformedMessage {
  private static final long serialVersionUID = 1L;

  private final int protocol;

  UnknownProtocol(int protocol) {
    super(
        "protocol version %d (0x%04x) belongs to no Slurm release from %s to %s"
            .formatted(protocol, protocol, Release.oldest(), Release.newest()));
    this.protocol = protocol;
  }

  /** The 16 bits that the header held. */
  public int protocol() {
    return protocol;
  }
}
