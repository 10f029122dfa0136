package org.slurmcompat.codecs.auth;

import java.util.Arrays;
import java.util.Optional;

/** How a credential is bound to its message. The payload's first byte says which. */
public enum PayloadKind {
  /** Not at all: Slurm before 20.11.9 and 21.08.8. */
  EMPTY(0, 0),
  /** By the message type alone. */
  TYPE(1, 3),
  /** By KangarooTwelve of the body and the type, from 22.05. */
  K12(2, 33),
  /** By SHA3-256 of the body and the type, from 24.05. */
  SHA3(4, 33);

  private final int firstByte;
  private final int length;

  PayloadKind(int firstByte, int length) {
    this.firstByte = firstByte;
    this.length = length;
  }

  /** The kind of these bytes, if Slurm could have written them. */
  public static Optional<PayloadKind> of(byte[] payload) {
    return Arrays.stream(values())
        .filter(kind -> kind.length == payload.length)
        .filter(kind -> kind == EMPTY || kind.firstByte == payload[0])
        .findFirst();
  }

  /** A payload of this kind with only its first byte filled in. */
  byte[] blank() {
    return Arrays.copyOf(new byte[] {(byte) firstByte}, length);
  }
}
