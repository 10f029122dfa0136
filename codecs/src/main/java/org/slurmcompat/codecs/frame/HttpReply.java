package org.slurmcompat.codecs.frame;

import org.slurmcompat.codecs.MalformedMessage;

/** An HTTP status line in the place of a frame: its sender did not take the request for Slurm's. */
public final class HttpReply extends MalformedMessage {
  private static final long serialVersionUID = 1L;

  /** The letters HTTP, read as a frame's length. */
  static final long AS_LENGTH = 0x48545450;

  HttpReply() {
    super("it is HTTP, and not Slurm's RPC");
  }
}
