package org.slurmcompat.codecs.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.layout.Type;

/** Bounds-checked big-endian reads, shared by the decoder and the plans. */
public final class WireBytes {
  static final VarHandle SHORT = view(short[].class);
  static final VarHandle INT = view(int[].class);
  static final VarHandle LONG = view(long[].class);

  private WireBytes() {}

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.BIG_ENDIAN);
  }

  public static long number(byte[] bytes, int position, Type.Scalar type) {
    int size = type.size();
    if (size > bytes.length - position) {
      throw cut(position);
    }
    return switch (size) {
      case 1 -> bytes[position] & 0xffL;
      case 2 -> (short) SHORT.get(bytes, position) & 0xffffL;
      case 4 -> (int) INT.get(bytes, position) & 0xffffffffL;
      default -> (long) LONG.get(bytes, position);
    };
  }

  /** The end of the length-prefixed bytes that start here. */
  public static int endOfText(byte[] bytes, int position) {
    int room = bytes.length - position - Integer.BYTES;
    if (room < 0) {
      throw cut(position);
    }
    int length = (int) INT.get(bytes, position);
    if (length < 0 || length > room) {
      throw cut(position);
    }
    return position + Integer.BYTES + length;
  }

  /** The text that starts here, one char per byte. */
  public static @Nullable String text(byte[] bytes, int position, Type.Text type) {
    int start = position + Integer.BYTES;
    int end = endOfText(bytes, position);
    if (end == start) {
      return null;
    }
    if (type == Type.Text.STR && bytes[--end] != 0) {
      throw new MalformedMessage("the text at byte %d does not end in NUL".formatted(position));
    }
    return new String(bytes, start, end - start, ISO_8859_1);
  }

  /** Checks that so many items can lie between the position and the end of the message. */
  public static int itemCount(byte[] bytes, int position, long count, Type item) {
    if (count < 0 || count > (bytes.length - position) / Math.max(1, item.minimumSize())) {
      throw new MalformedMessage(
          "a count of %s before byte %d exceeds the message"
              .formatted(Long.toUnsignedString(count), position));
    }
    return (int) count;
  }

  /** Checks that a body or a sized value ended where its length said. */
  public static void requireEnd(int position, int end) {
    if (position != end) {
      throw new MalformedMessage(
          "the fields end at byte %d, but their length says %d".formatted(position, end));
    }
  }

  public static MalformedMessage cut(int position) {
    return new MalformedMessage("the message ends inside the value at byte " + position);
  }
}
