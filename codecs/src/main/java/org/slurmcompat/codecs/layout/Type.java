package org.slurmcompat.codecs.layout;

import org.jspecify.annotations.Nullable;

/** How one value lies on the wire. */
public sealed interface Type {
  /** The fewest bytes that a value takes, which bounds how many can be in a message. */
  int minimumSize();

  /** A big-endian number. */
  enum Scalar implements Type {
    U8(1),
    U16(2),
    U32(4),
    U64(8),
    TIME(8),
    DOUBLE(8);

    private final int size;

    Scalar(int size) {
      this.size = size;
    }

    @Override
    public int minimumSize() {
      return size;
    }

    public int size() {
      return size;
    }

    /** Slurm's INFINITE: all bits set. */
    public long infinite() {
      return -1L >>> (Long.SIZE - Byte.SIZE * size);
    }

    /** Slurm's NO_VAL, "not set". */
    public long noVal() {
      return infinite() - 1;
    }

    /** Whether the value is {@link #noVal} or {@link #infinite}. */
    public boolean isSentinel(long value) {
      return (value | 1) == infinite();
    }

    /** The same sentinel in this width. */
    public long sentinelLike(long sentinel) {
      return noVal() | (sentinel & 1);
    }
  }

  /** Bytes after a u32 length; a {@code STR} counts and ends in a NUL. */
  enum Text implements Type {
    STR,
    BYTES;

    @Override
    public int minimumSize() {
      return Integer.BYTES;
    }
  }

  /** A record inside another. */
  record Nested(RecordLayout layout) implements Type {
    @Override
    public int minimumSize() {
      return layout.minimumSize();
    }
  }

  /** Items after their own count; if {@code nullable}, a count of NO_VAL is a null list. */
  record Prefixed(Type item, Scalar count, boolean nullable) implements Type {
    @Override
    public int minimumSize() {
      return count.size();
    }
  }

  /**
   * Items whose count is an earlier field of the record.
   *
   * @param gaps an earlier bitmap of the places that are counted but have no item on the wire
   */
  record Counted(Type item, String counter, @Nullable String gaps) implements Type {
    @Override
    public int minimumSize() {
      return 0;
    }
  }

  /** One value after its u32 length in bytes; a length of 0 is null. */
  record Sized(Type content) implements Type {
    @Override
    public int minimumSize() {
      return Integer.BYTES;
    }
  }
}
