package org.slurmcompat.codecs.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.layout.Type;

/** A growing buffer of big-endian values. */
public final class Sink {
  /** Slurm's own limit on a message. */
  private static final int MAX_SIZE = 1 << 30;

  private byte[] bytes;
  private int size;

  public Sink(int capacity) {
    bytes = new byte[capacity];
  }

  public int size() {
    return size;
  }

  public void copy(byte[] source, int start, int end) {
    int length = end - start;
    reserve(length);
    System.arraycopy(source, start, bytes, size, length);
    size += length;
  }

  /** Writes again what was written between two positions. */
  public void repeat(int start, int end) {
    copy(bytes, start, end);
  }

  public void number(Type.Scalar type, long value) {
    reserve(type.size());
    patch(size, type, value);
    size += type.size();
  }

  public void text(Type.Text type, @Nullable String value) {
    if (value == null) {
      number(Type.Scalar.U32, 0);
      return;
    }
    byte[] content = (type == Type.Text.STR ? value + '\0' : value).getBytes(ISO_8859_1);
    number(Type.Scalar.U32, content.length);
    copy(content, 0, content.length);
  }

  /** Overwrites a number written earlier. */
  public void patch(int position, Type.Scalar type, long value) {
    switch (type.size()) {
      case 1 -> bytes[position] = (byte) value;
      case 2 -> WireBytes.SHORT.set(bytes, position, (short) value);
      case 4 -> WireBytes.INT.set(bytes, position, (int) value);
      default -> WireBytes.LONG.set(bytes, position, value);
    }
  }

  /** Starts a sized value; give the result to {@link #endSized}. */
  public int beginSized() {
    number(Type.Scalar.U32, 0);
    return size;
  }

  public void endSized(int start) {
    patch(start - Integer.BYTES, Type.Scalar.U32, size - start);
  }

  /** Reads back a number written earlier. */
  public long numberAt(int position, Type.Scalar type) {
    return WireBytes.number(bytes, position, type);
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** What was written, without a copy. */
  public ByteBuffer asByteBuffer() {
    return ByteBuffer.wrap(bytes, 0, size);
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      grow((long) size + more);
    }
  }

  private void grow(long needed) {
    if (needed > MAX_SIZE) {
      throw new Refusal("the translated message would exceed Slurm's limit of 1 GiB");
    }
    bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_SIZE, needed + needed / 2));
  }
}
