package org.slurmcompat.codecs.layout;

/** What a field of 32 or of 16 bits holds when it is not set, under Slurm's names. */
public final class Unset {
  public static final long NO_VAL = 0xfffffffeL;
  public static final long NO_VAL16 = 0xfffe;

  private Unset() {}
}
