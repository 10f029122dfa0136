package org.slurmcompat.codecs.munge;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/**
 * What a credential states. Ids and times are unsigned 32-bit numbers.
 *
 * @param origin the IPv4 address of the host that made it
 * @param encodeTime in seconds since 1970
 * @param ttl in seconds
 * @param restrictedUid the only uid that may decode it, or {@link #ANY}
 * @param payloadHex the payload as text, which keeps this record immutable
 */
public record Credential(
    int origin,
    long encodeTime,
    long ttl,
    long uid,
    long gid,
    long restrictedUid,
    long restrictedGid,
    String payloadHex) {

  public static final long ANY = 0xffffffffL;

  static final int SALT_BYTES = 8;
  static final int FIXED_BYTES = SALT_BYTES + 1 + 8 * Integer.BYTES;

  public byte[] payload() {
    return HexFormat.of().parseHex(payloadHex);
  }

  byte[] pack(byte[] salt) {
    byte[] payload = payload();
    ByteBuffer out = ByteBuffer.allocate(FIXED_BYTES + payload.length);
    out.put(salt).put((byte) Integer.BYTES).putInt(origin);
    for (long field : new long[] {encodeTime, ttl, uid, gid, restrictedUid, restrictedGid}) {
      // Cutting 2^32 down to 32 bits would name root.
      if (field >>> Integer.SIZE != 0) {
        throw new IllegalArgumentException(field + " does not fit a MUNGE credential");
      }
      out.putInt((int) field);
    }
    return out.putInt(payload.length).put(payload).array();
  }

  static Credential unpack(byte[] inner) throws InvalidCredential {
    ByteBuffer in = ByteBuffer.wrap(inner);
    try {
      in.get(new byte[SALT_BYTES]);
      int origin =
          switch (in.get()) {
            case 0 -> 0;
            case Integer.BYTES -> in.getInt();
            default -> throw new InvalidCredential("the credential's origin is not IPv4");
          };
      return new Credential(
          origin, u32(in), u32(in), u32(in), u32(in), u32(in), u32(in), payloadHex(in));
    } catch (BufferUnderflowException e) {
      throw new InvalidCredential("the credential's contents are cut off");
    }
  }

  private static String payloadHex(ByteBuffer in) throws InvalidCredential {
    if (u32(in) != in.remaining()) {
      throw new InvalidCredential("the credential's payload has the wrong length");
    }
    byte[] payload = new byte[in.remaining()];
    in.get(payload);
    return HexFormat.of().formatHex(payload);
  }

  private static long u32(ByteBuffer in) {
    return Integer.toUnsignedLong(in.getInt());
  }

  @Override
  public String toString() {
    return "Credential[uid %d, gid %d]".formatted(uid, gid);
  }
}
