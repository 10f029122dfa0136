package org.slurmcompat.codecs.layout;

import org.jspecify.annotations.Nullable;

/** A value written in a layout file: a number, a text, null, or "empty" for any type. */
public record Literal(@Nullable Object value) {
  /** Stands for zero, a null text, a sequence without items, or a record of defaults. */
  public static final Object EMPTY = Marker.EMPTY;

  private enum Marker {
    EMPTY
  }

  static Literal parse(String word, Type type) {
    if (word.equals("empty")) {
      return new Literal(EMPTY);
    }
    if (type instanceof Type.Scalar scalar) {
      return new Literal(number(word, scalar));
    }
    if (word.equals("null") && !(type instanceof Type.Nested)) {
      return new Literal(null);
    }
    if (word.startsWith("\"") && type instanceof Type.Text) {
      return new Literal(Line.unquote(word));
    }
    throw new IllegalArgumentException("'%s' is no value of this type".formatted(word));
  }

  static long number(String word, Type.Scalar type) {
    if (word.equals("NO_VAL") || word.equals("INFINITE")) {
      long sentinel = word.equals("NO_VAL") ? 0 : 1;
      // Slurm stores its 32-bit sentinels in times and doubles.
      return switch (type) {
        case TIME -> Type.Scalar.U32.sentinelLike(sentinel);
        case DOUBLE -> Double.doubleToLongBits(Type.Scalar.U32.sentinelLike(sentinel) * 1e6);
        default -> type.sentinelLike(sentinel);
      };
    }
    if (type == Type.Scalar.DOUBLE && !word.startsWith("0x")) {
      return Double.doubleToLongBits(Double.parseDouble(word) * 1e6);
    }
    long value =
        word.startsWith("0x")
            ? Long.parseUnsignedLong(word.substring(2), 16)
            : Long.parseLong(word);
    if (value >= 0 && (value & type.infinite()) != value) {
      throw new IllegalArgumentException("%s does not fit a %s".formatted(word, type));
    }
    return value & type.infinite();
  }
}
