package org.slurmcompat.abi.elf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A position in a piece of an ELF file. Reading past the end throws {@link
 * IndexOutOfBoundsException}, which {@link ElfFile#parse} turns into an error that names the file.
 */
public final class Cursor {
  private final byte[] bytes;
  private final boolean littleEndian;
  private int position;

  public Cursor(byte[] bytes, ByteOrder order) {
    this(bytes, order.equals(ByteOrder.LITTLE_ENDIAN));
  }

  private Cursor(byte[] bytes, boolean littleEndian) {
    this.bytes = bytes;
    this.littleEndian = littleEndian;
  }

  /** A new cursor over the same bytes. */
  public Cursor at(long offset) {
    return new Cursor(bytes, littleEndian).skip(offset);
  }

  public Cursor skip(long count) {
    if (count < 0 || count > bytes.length - position) {
      throw new IndexOutOfBoundsException("an offset lies outside its section");
    }
    position += (int) count;
    return this;
  }

  public int position() {
    return position;
  }

  public int remaining() {
    return bytes.length - position;
  }

  public int u8() {
    return bytes[position++] & 0xff;
  }

  public int u16() {
    return (int) unsigned(2);
  }

  public long u32() {
    return unsigned(4);
  }

  /** An integer of up to eight bytes in the file's byte order. */
  public long unsigned(int width) {
    long value = 0;
    for (int i = 0; i < width; i++) {
      value = value << 8 | (bytes[position + (littleEndian ? width - 1 - i : i)] & 0xff);
    }
    position += width;
    return value;
  }

  public long uleb() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      int next = u8();
      value |= shift < Long.SIZE ? (next & 0x7fL) << shift : 0;
      if (next < 0x80) {
        return value;
      }
    }
  }

  public long sleb() {
    int start = position;
    long value = uleb();
    long unused = Long.SIZE - 7L * (position - start);
    return unused > 0 ? value << unused >> unused : value;
  }

  /** Text up to the next zero byte. */
  public String string() {
    int start = position;
    skipString();
    return new String(bytes, start, position - start - 1, UTF_8);
  }

  public void skipString() {
    while (bytes[position] != 0) {
      position++;
    }
    position++;
  }

  public byte[] take(long count) {
    int start = position;
    skip(count);
    return Arrays.copyOfRange(bytes, start, position);
  }

  public boolean isLittleEndian() {
    return littleEndian;
  }
}
