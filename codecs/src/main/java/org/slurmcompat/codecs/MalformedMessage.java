package org.slurmcompat.codecs;

/** Bytes that are not the message they claim to be. The text never quotes those bytes. */
public class MalformedMessage extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  public MalformedMessage(String message) {
    super(message);
  }
}
