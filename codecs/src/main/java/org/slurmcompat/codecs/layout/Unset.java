package org.slurmcompat.codecs.layout;

/** What a field of 32 or of 16 bits holds when it is not set, under Slurm's names. */
public final class Unset {
  public static final long NO_VAL = 0xfffffffeL;
  public static final long NO_VAL16 = 0xfffe;

  private Unset() {}

  /** Whether a 16-bit limit is a count, and not 0, unset or infinite. */
  public static boolean isLimit(long value) {
    return value > 0 && value < NO_VAL16;
  }
}
