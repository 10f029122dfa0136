package org.slurmcompat.codecs.steps;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Objects;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.RecordLayout;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.value.Decoder;
import org.slurmcompat.codecs.value.Encoder;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** The first record that a node sends on a connection for a step's input and output. */
public final class IoGreeting {
  private static final int OLD_VERSION = 0xb001;
  private static final int OLD_KEY_LENGTH = 8;
  private static final int OLD_LENGTH = 26;
  private static final RecordLayout LAYOUT =
      Layouts.shipped().record("IoGreeting", Release.newest());

  private final Struct fields;

  private IoGreeting(Struct fields) {
    this.fields = fields;
  }

  /** The length of the whole record that starts with these four bytes and is to show a key. */
  public static int length(int firstBytes, String key) {
    if (isOld(firstBytes)) {
      return OLD_LENGTH;
    }
    if (firstBytes < 0 || firstBytes > OLD_LENGTH + key.length()) {
      throw new MalformedMessage("this is not the start of a step's input and output");
    }
    return Integer.BYTES + firstBytes;
  }

  /** Reads a whole record of any release. */
  public static IoGreeting decode(byte[] bytes) {
    int start = isOld(ByteBuffer.wrap(bytes).getInt()) ? 0 : Integer.BYTES;
    return new IoGreeting(Decoder.decode(LAYOUT, Arrays.copyOfRange(bytes, start, bytes.length)));
  }

  /** Whether it shows the key, or if {@code takesShortKey} as much of it as 20.11 sends. */
  public boolean shows(String key, boolean takesShortKey) {
    boolean isShort = takesShortKey && fields.number("version") == OLD_VERSION;
    String shown = Objects.requireNonNullElse(fields.text("io_key"), "");
    return MessageDigest.isEqual(
        shown.getBytes(ISO_8859_1), onWire(key, isShort).getBytes(ISO_8859_1));
  }

  /** False where every task writes to a file on its node. */
  public boolean bringsOutput() {
    return fields.number("stdout_count") + fields.number("stderr_count") > 0;
  }

  /** The record as a command expects it. */
  public byte[] encode(Release command, String key) {
    boolean isOld = command.isBefore(Release.V21_08);
    fields.set("version", isOld ? OLD_VERSION : command.protocol());
    fields.set("io_key", onWire(key, isOld));
    Type record = new Type.Nested(LAYOUT);
    return Encoder.encode(isOld ? record : new Type.Sized(record), fields);
  }

  private static boolean isOld(int firstBytes) {
    return firstBytes >>> Short.SIZE == OLD_VERSION;
  }

  private static String onWire(String key, boolean isShort) {
    return isShort ? (key + "\0".repeat(OLD_KEY_LENGTH)).substring(0, OLD_KEY_LENGTH) : key + '\0';
  }
}
