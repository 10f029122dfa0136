package org.slurmcompat.it.soak;

/** Something that went wrong, and whether it counts against the gateway. */
record Finding(boolean isFault, String text) {
  static Finding fault(String text) {
    return new Finding(true, text);
  }
}
