package org.slurmcompat.it.lab;

import java.util.Locale;

/** The Debian releases that the lab has an image of. */
public enum Suite {
  BULLSEYE,
  BOOKWORM,
  TRIXIE;

  /** The image that has Java, and the libraries that installation prefixes may use. */
  static final Suite TOOLS = BOOKWORM;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
