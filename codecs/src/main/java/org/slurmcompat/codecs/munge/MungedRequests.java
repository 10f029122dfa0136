package org.slurmcompat.codecs.munge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.LongStream;

/** munged's side of the protocol whose other side is {@link Munged}. */
public final class MungedRequests {
  private static final int TYPE_AT = 5;

  /** munged's own limit on the text of an error. */
  private static final int MAX_REASON_BYTES = 255;

  /** Makes a credential. */
  public interface Encoding {
    String encode(long readerUid, long readerGid, byte[] payload);
  }

  private MungedRequests() {}

  /** The reply to a request, both with their heads. */
  public static byte[] answer(
      byte[] request, Encoding encoding, Function<String, Munged.Decoded> decoding)
      throws IOException {
    ByteBuffer in = ByteBuffer.wrap(request).position(Munged.HEAD_LENGTH);
    try {
      return switch (request[TYPE_AT]) {
        case Munged.ENCODE -> encoded(in, encoding);
        case Munged.DECODE -> decoded(decoding.apply(Munged.text(Munged.take(in, in.getInt()))));
        default -> throw new IOException("munged takes no such request");
      };
    } catch (BufferUnderflowException e) {
      throw new IOException("the request to munged is cut short", e);
    }
  }

  private static byte[] encoded(ByteBuffer in, Encoding encoding) {
    // The wishes for a cipher, a MAC, a compression, a realm and a lifetime go unheeded.
    Munged.take(in, 3);
    Munged.take(in, Byte.toUnsignedInt(in.get()) + Integer.BYTES);
    String credential =
        encoding.encode(Munged.number(in), Munged.number(in), Munged.take(in, in.getInt()));
    byte[] text = (credential + '\0').getBytes(ISO_8859_1);
    return reply(
        Munged.ENCODE,
        ByteBuffer.allocate(Short.BYTES + Integer.BYTES + text.length)
            .putShort((short) 0)
            .putInt(text.length)
            .put(text));
  }

  private static byte[] decoded(Munged.Decoded decoded) {
    Credential credential =
        Objects.requireNonNullElse(
            decoded.credential(),
            new Credential(0, 0, 0, Credential.ANY, Credential.ANY, 0, 0, ""));
    byte[] payload = credential.payload();
    byte[] reason =
        decoded.reason().isEmpty() ? new byte[0] : (decoded.reason() + '\0').getBytes(ISO_8859_1);
    ByteBuffer out =
        ByteBuffer.allocate(MAX_REASON_BYTES + Credential.FIXED_BYTES * 2 + payload.length);
    out.put(decoded.verdict().number).put((byte) reason.length).put(reason);
    // No cipher, MAC, compression or realm is named.
    out.putInt(0).putInt((int) credential.ttl());
    out.put((byte) Integer.BYTES).putInt(credential.origin());
    LongStream.of(
            credential.encodeTime(),
            credential.encodeTime(),
            credential.uid(),
            credential.gid(),
            credential.restrictedUid(),
            credential.restrictedGid(),
            payload.length)
        .forEach(field -> out.putInt((int) field));
    return reply(Munged.DECODE, out.put(payload));
  }

  /** A reply's type is the one after its request's. */
  private static byte[] reply(byte asked, ByteBuffer body) {
    return Munged.message((byte) (asked + 1), body.position()).put(body.flip()).array();
  }
}
