package org.slurmcompat.codecs.meaning;

/** The bits of a step request's flags that several meanings read. */
final class StepFlags {
  static final long OVERCOMMIT = 0x4;
  static final long WHOLE = 0x8;
  static final long INTERACTIVE = 0x10;
  static final long OVERLAP_FORCE = 0x40;

  private StepFlags() {}
}
