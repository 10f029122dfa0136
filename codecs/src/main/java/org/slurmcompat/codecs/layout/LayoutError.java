package org.slurmcompat.codecs.layout;

/** A mistake in the layout files: our bug, never a user's. */
public final class LayoutError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public LayoutError(String message) {
    super(message);
  }
}
