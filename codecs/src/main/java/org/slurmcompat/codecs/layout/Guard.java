package org.slurmcompat.codecs.layout;

/** A condition on an earlier field: on its number, or on the length or count that starts it. */
public record Guard(String subject, Test test, long operand) {
  /** The comparison. */
  public enum Test {
    EQUAL,
    NOT_EQUAL,
    ANY_BIT,
    /** Neither zero nor the operand, which is the count of a null list. */
    HAS_ITEMS
  }

  /** The number that a guard reads at the start of a value of this type. */
  public static Type.Scalar leadingNumber(Type type) {
    if (type instanceof Type.Scalar scalar) {
      return scalar;
    }
    if (type instanceof Type.Prefixed sequence) {
      return sequence.count();
    }
    if (type instanceof Type.Text || type instanceof Type.Sized) {
      return Type.Scalar.U32;
    }
    throw new IllegalArgumentException("only a number, text or counted list can be tested");
  }

  public boolean holds(long value) {
    return switch (test) {
      case EQUAL -> value == operand;
      case NOT_EQUAL -> value != operand;
      case ANY_BIT -> (value & operand) != 0;
      case HAS_ITEMS -> value != 0 && value != operand;
    };
  }
}
