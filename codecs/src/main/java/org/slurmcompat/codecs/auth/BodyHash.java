package org.slurmcompat.codecs.auth;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.Xof;
import org.bouncycastle.crypto.digests.Kangaroo;
import org.bouncycastle.crypto.digests.SHA3Digest;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.matrix.Release;

/** Computes the payload that binds a credential to one message, as the body goes by. */
public final class BodyHash {
  private static final int DIGEST_BYTES = 32;
  private static final int COPY_BYTES = 16 * 1024;

  private final PayloadKind kind;
  private final Header header;
  private final @Nullable Digest digest;
  private long length;
  private boolean finished;

  public BodyHash(PayloadKind kind, Header header) {
    this.kind = kind;
    this.header = header;
    this.digest =
        switch (kind) {
          case EMPTY, TYPE -> null;
          case K12 -> kangarooTwelve(type(header, ByteOrder.BIG_ENDIAN));
          case SHA3 -> new SHA3Digest(DIGEST_BYTES * Byte.SIZE);
        };
  }

  /** Takes the body's next bytes, and leaves the buffer's position where it was. */
  public void update(ByteBuffer part) {
    length += part.remaining();
    if (digest == null) {
      return;
    }
    if (part.hasArray()) {
      digest.update(part.array(), part.arrayOffset() + part.position(), part.remaining());
      return;
    }
    byte[] copy = new byte[Math.min(part.remaining(), COPY_BYTES)];
    for (int at = part.position(); at < part.limit(); at += copy.length) {
      int count = Math.min(copy.length, part.limit() - at);
      part.get(at, copy, 0, count);
      digest.update(copy, 0, count);
    }
  }

  /** The payload that a sender of the header's release writes. Call it once, after the body. */
  public byte[] finish() {
    if (finished || length != header.bodyLength()) {
      throw new IllegalStateException("the whole body must be given, and only once");
    }
    finished = true;
    if (kind == PayloadKind.TYPE) {
      return typePayload(header);
    }
    byte[] payload = kind.blank();
    if (digest instanceof Xof k12) {
      // Its plain doFinal gives only 16 bytes.
      k12.doFinal(payload, 1, DIGEST_BYTES);
    } else if (digest != null) {
      digest.update(type(header, ByteOrder.BIG_ENDIAN), 0, Short.BYTES);
      digest.doFinal(payload, 1);
    }
    return payload;
  }

  /** Finishes, and tells whether a receiver would accept {@code claimed} for this message. */
  public boolean matches(byte[] claimed) {
    byte[] computed = finish();
    if (kind == PayloadKind.TYPE && usesHostOrder(header)) {
      return MessageDigest.isEqual(claimed, typePayload(header, ByteOrder.BIG_ENDIAN))
          || MessageDigest.isEqual(claimed, typePayload(header, ByteOrder.LITTLE_ENDIAN));
    }
    return MessageDigest.isEqual(claimed, computed);
  }

  static byte[] typePayload(Header header) {
    return typePayload(
        header, usesHostOrder(header) ? ByteOrder.nativeOrder() : ByteOrder.BIG_ENDIAN);
  }

  private static byte[] typePayload(Header header, ByteOrder order) {
    return ByteBuffer.wrap(PayloadKind.TYPE.blank()).put(1, type(header, order)).array();
  }

  private static boolean usesHostOrder(Header header) {
    return header.release().isBefore(Release.V22_05);
  }

  private static byte[] type(Header header, ByteOrder order) {
    return ByteBuffer.allocate(Short.BYTES).order(order).putShort((short) header.type()).array();
  }

  private static Digest kangarooTwelve(byte[] customization) {
    Kangaroo.KangarooTwelve k12 = new Kangaroo.KangarooTwelve();
    k12.init(new Kangaroo.KangarooParameters.Builder().setPersonalisation(customization).build());
    return k12;
  }
}
