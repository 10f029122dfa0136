package org.slurmcompat.codecs.munge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The requests that munged takes on its socket, in version 4 of that protocol. */
public record Munged(Wire wire) {
  /** A magic number, the version, the type, a count of retries, and the length of the rest. */
  public static final int HEAD_LENGTH = 11;

  private static final int MAGIC = 0x00606d4b;
  private static final byte VERSION = 4;
  static final byte ENCODE = 2;
  static final byte DECODE = 4;
  private static final byte DEFAULT = 1;

  /** Gets one request to munged, which takes the sender's uid and gid from the connection. */
  public interface Wire {
    /** The reply, less its head. */
    byte[] ask(byte[] request) throws IOException;
  }

  /** What munged says of a credential. */
  public enum Verdict {
    GOOD(0),
    EXPIRED(15),
    REWOUND(16),
    REPLAYED(17),
    /** It is restricted to another user or group. */
    UNAUTHORIZED(18),
    INVALID(14);

    final byte number;

    Verdict(int number) {
      this.number = (byte) number;
    }
  }

  /**
   * munged's answer.
   *
   * @param credential null unless it is genuine and ours to read, be it too old or used up
   */
  public record Decoded(Verdict verdict, String reason, @Nullable Credential credential) {}

  /** The length of what follows a message's head. */
  public static int lengthAfter(ByteBuffer head) throws IOException {
    int length = head.getInt(HEAD_LENGTH - Integer.BYTES);
    if (head.getInt(0) != MAGIC || length < 0 || length > 2 << 20) {
      throw new IOException("what answers there is not munged");
    }
    return length;
  }

  /**
   * A credential of this process's user, made now. Either restriction may be {@link
   * Credential#ANY}.
   */
  public String encode(long lifetimeSeconds, long readerUid, long readerGid, byte[] payload)
      throws IOException {
    ByteBuffer request = message(ENCODE, 20 + payload.length);
    // The cipher, the MAC and the compression are munged's own, and there is no realm.
    request.put(DEFAULT).put(DEFAULT).put(DEFAULT).put((byte) 0);
    request.putInt((int) lifetimeSeconds).putInt((int) readerUid).putInt((int) readerGid);
    request.putInt(payload.length).put(payload);
    return read(
        request,
        reply -> {
          int error = reply.get();
          String reason = text(take(reply, Byte.toUnsignedInt(reply.get())));
          if (error != 0) {
            throw new IOException(reason);
          }
          return text(take(reply, reply.getInt()));
        });
  }

  /** Uses the credential up on this host. */
  public Decoded decode(String credential) throws IOException {
    byte[] bytes = (credential + '\0').getBytes(ISO_8859_1);
    return read(
        message(DECODE, Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes),
        Munged::decoded);
  }

  private static Decoded decoded(ByteBuffer reply) {
    byte number = reply.get();
    Verdict verdict =
        Arrays.stream(Verdict.values())
            .filter(each -> each.number == number)
            .findFirst()
            .orElse(Verdict.INVALID);
    String reason = text(take(reply, Byte.toUnsignedInt(reply.get())));
    if (verdict == Verdict.INVALID || verdict == Verdict.UNAUTHORIZED) {
      return new Decoded(verdict, reason, null);
    }
    // Its cipher, MAC and compression, and then its realm.
    take(reply, 3);
    take(reply, Byte.toUnsignedInt(reply.get()));
    long lifetime = number(reply);
    byte[] origin = take(reply, Byte.toUnsignedInt(reply.get()));
    long made = number(reply);
    // When it was decoded.
    take(reply, Integer.BYTES);
    return new Decoded(
        verdict,
        reason,
        new Credential(
            ByteBuffer.wrap(Arrays.copyOf(origin, Integer.BYTES)).getInt(),
            made,
            lifetime,
            number(reply),
            number(reply),
            number(reply),
            number(reply),
            HexFormat.of().formatHex(take(reply, reply.getInt()))));
  }

  private interface Reading<T> {
    T of(ByteBuffer reply) throws IOException;
  }

  private <T> T read(ByteBuffer request, Reading<T> reading) throws IOException {
    try {
      return reading.of(ByteBuffer.wrap(wire.ask(take(request.flip(), request.remaining()))));
    } catch (BufferUnderflowException e) {
      throw new IOException("munged's answer is cut short", e);
    }
  }

  static ByteBuffer message(byte type, int length) {
    return ByteBuffer.allocate(HEAD_LENGTH + length)
        .putInt(MAGIC)
        .put(VERSION)
        .put(type)
        .put((byte) 0)
        .putInt(length);
  }

  static long number(ByteBuffer from) {
    return Integer.toUnsignedLong(from.getInt());
  }

  static byte[] take(ByteBuffer from, int count) {
    if (count < 0 || count > from.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] bytes = new byte[count];
    from.get(bytes);
    return bytes;
  }

  static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1).replace("\0", "");
  }
}
