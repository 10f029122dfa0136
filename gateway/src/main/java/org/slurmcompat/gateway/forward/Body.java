package org.slurmcompat.gateway.forward;

import java.nio.ByteBuffer;

/** A message body that has been translated, and the name of its type. */
public record Body(String type, ByteBuffer bytes) {
  /** A view of its own, since a cached body has many readers. */
  @Override
  public ByteBuffer bytes() {
    return bytes.duplicate();
  }

  public byte[] toByteArray() {
    byte[] copy = new byte[bytes.remaining()];
    bytes().get(copy);
    return copy;
  }
}
