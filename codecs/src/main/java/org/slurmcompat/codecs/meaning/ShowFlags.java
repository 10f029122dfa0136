package org.slurmcompat.codecs.meaning;

/**
 * The bits of a listing's request that the gateway sets or reads. They are the same in all
 * releases.
 */
public final class ShowFlags {
  /** Lists what is in hidden partitions too. */
  public static final long SHOW_ALL = 0x1;

  /** Lists what a job has on each of its nodes too. */
  public static final long SHOW_DETAIL = 0x2;

  private ShowFlags() {}
}
