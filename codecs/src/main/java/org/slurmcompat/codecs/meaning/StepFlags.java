package org.slurmcompat.codecs.meaning;

import org.slurmcompat.codecs.value.Struct;

/** The bits of a step request's flags that several meanings read. */
final class StepFlags {
  static final long EXCLUSIVE = 0x1;
  static final long OVERCOMMIT = 0x4;
  static final long WHOLE = 0x8;
  static final long INTERACTIVE = 0x10;
  static final long OVERLAP_FORCE = 0x40;
  static final long EXTERNAL_LAUNCHER = 0x100;

  private StepFlags() {}

  /** For a step request of any release. Up to 20.02 it has a field for this, and no flags. */
  static boolean overcommits(Struct step) {
    return step.has("flags")
        ? (step.number("flags") & OVERCOMMIT) != 0
        : step.number("overcommit") != 0;
  }
}
