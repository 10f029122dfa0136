package org.slurmcompat.codecs.plan;

/** Hands out the slots of a {@link Run} while a plan is compiled. */
final class Slots {
  private int count;

  /** Reserves consecutive slots and returns the first. */
  int reserve(int more) {
    count += more;
    return count - more;
  }

  int count() {
    return count;
  }
}
