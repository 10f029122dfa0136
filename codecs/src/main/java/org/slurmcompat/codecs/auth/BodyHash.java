package org.slurmcompat.codecs.auth;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import org.bouncycastle.crypto.digests.SHA3Digest;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.hash.KangarooTwelve;
import org.slurmcompat.matrix.Release;

/** Computes the payload that binds a credential to one message, as the body goes by. */
public final class BodyHash {
  private static final int DIGEST_BYTES = 32;
  private static final int COPY_BYTES = 16 * 1024;

  private final PayloadKind kind;
  private final Header header;
  private final @Nullable KangarooTwelve k12;
  private final @Nullable SHA3Digest sha3;
  private long length;
  private boolean finished;

  public BodyHash(PayloadKind kind, Header header) {
    this.kind = kind;
    this.header = header;
    this.k12 = kind == PayloadKind.K12 ? new KangarooTwelve() : null;
    this.sha3 = kind == PayloadKind.SHA3 ? new SHA3Digest(DIGEST_BYTES * Byte.SIZE) : null;
  }

  /** Takes the body's next bytes, and leaves the buffer's position where it was. */
  public void update(ByteBuffer part) {
    length += part.remaining();
    if (k12 == null && sha3 == null) {
      return;
    }
    if (part.hasArray()) {
      absorb(part.array(), part.arrayOffset() + part.position(), part.remaining());
      return;
    }
    byte[] copy = new byte[Math.min(part.remaining(), COPY_BYTES)];
    for (int at = part.position(); at < part.limit(); at += copy.length) {
      int count = Math.min(copy.length, part.limit() - at);
      part.get(at, copy, 0, count);
      absorb(copy, 0, count);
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
    byte[] type = type(header, ByteOrder.BIG_ENDIAN);
    if (k12 != null) {
      System.arraycopy(k12.finish(type), 0, payload, 1, DIGEST_BYTES);
    } else if (sha3 != null) {
      sha3.update(type, 0, type.length);
      sha3.doFinal(payload, 1);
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

  private void absorb(byte[] bytes, int offset, int count) {
    if (k12 != null) {
      k12.update(bytes, offset, count);
    } else if (sha3 != null) {
      sha3.update(bytes, offset, count);
    }
  }
}
