package org.slurmcompat.matrix.conf;

import java.nio.file.Path;

/** A line of a file, counted from 1. */
public record Place(Path file, int line) {
  /** The one-line error for a problem on this line. */
  IllegalArgumentException problem(String message) {
    return new IllegalArgumentException(this + ": " + message);
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }
}
