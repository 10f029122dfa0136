package org.slurmcompat.codecs.munge;

/** Text that is not a credential under this key. The message never quotes it. */
public final class InvalidCredential extends Exception {
  private static final long serialVersionUID = 1L;

  InvalidCredential(String message) {
    super(message);
  }
}
