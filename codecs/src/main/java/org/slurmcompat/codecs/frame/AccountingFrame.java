package org.slurmcompat.codecs.frame;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.slurmcompat.codecs.MalformedMessage;

/**
 * One message on a connection to slurmdbd: a length, a type and a body. Only the first of a
 * connection names a release and a sender, for its body is an ordinary frame without the length.
 */
public final class AccountingFrame {
  /** The length and the type. */
  public static final int HEAD_LENGTH = Integer.BYTES + Short.BYTES;

  /** The type of a connection's first message. */
  public static final int OPENING = 6500;

  /** What 24.05 and 24.11 open with in order to go on in TLS. */
  public static final int TLS_OPENING = 6501;

  private static final int FIRST_TYPE = 1400;
  private static final int LAST_TYPE = 1999;

  private final int type;
  private final byte[] body;

  public AccountingFrame(int type, byte[] body) {
    this.type = type;
    this.body = body;
  }

  /** Whether the number after a frame's length is one of our types, and so no protocol version. */
  public static boolean isType(int number) {
    return number == OPENING
        || number == TLS_OPENING
        || (number >= FIRST_TYPE && number <= LAST_TYPE);
  }

  /** Whether these bytes, which start with a length, begin a frame of this kind. */
  public static boolean begins(byte[] bytes) {
    return bytes.length >= HEAD_LENGTH && isType(ByteBuffer.wrap(bytes).getChar(Integer.BYTES));
  }

  /** Reads exactly one frame, length field included. */
  public static AccountingFrame decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (bytes.length < HEAD_LENGTH || in.getInt() != bytes.length - Integer.BYTES) {
      throw new MalformedMessage("%d bytes are not one frame for slurmdbd".formatted(bytes.length));
    }
    return new AccountingFrame(in.getChar(), Arrays.copyOfRange(bytes, HEAD_LENGTH, bytes.length));
  }

  /** The first message of a connection. */
  public static AccountingFrame opening(Frame signed) {
    byte[] bytes = signed.encode();
    return new AccountingFrame(OPENING, Arrays.copyOfRange(bytes, Integer.BYTES, bytes.length));
  }

  /** The ordinary frame within the first message of a connection. */
  public Frame signed() {
    return Frame.decode(
        ByteBuffer.allocate(Integer.BYTES + body.length).putInt(body.length).put(body).array());
  }

  public static byte[] head(int type, int bodyLength) {
    return ByteBuffer.allocate(HEAD_LENGTH)
        .putInt(Short.BYTES + bodyLength)
        .putChar((char) type)
        .array();
  }

  public byte[] encode() {
    return ByteBuffer.allocate(HEAD_LENGTH + body.length)
        .put(head(type, body.length))
        .put(body)
        .array();
  }

  public int type() {
    return type;
  }

  public byte[] body() {
    return body;
  }
}
