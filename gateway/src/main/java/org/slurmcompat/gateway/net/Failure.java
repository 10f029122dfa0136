package org.slurmcompat.gateway.net;

import org.jspecify.annotations.Nullable;

/** A request that could not be served. Its text is shown to the user and logged. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What went wrong, as the Slurm error that tells it. */
  public enum Kind {
    /** Nothing was sent. */
    UNREACHABLE("SLURMCTLD_COMMUNICATIONS_CONNECTION_ERROR"),
    /** The peer is a backup that is not in charge, and did nothing. */
    STANDBY("ESLURM_IN_STANDBY_MODE"),
    /** The connection ended before a whole message came. */
    CLOSED("SLURMCTLD_COMMUNICATIONS_RECEIVE_ERROR"),
    TIMEOUT("SLURM_PROTOCOL_SOCKET_IMPL_TIMEOUT"),
    /** The peer listens, and accepts none of our messages. */
    REJECTED("SLURM_PROTOCOL_AUTHENTICATION_ERROR"),
    /** Nothing was sent, and the same request may succeed later. */
    BUSY("SLURMCTLD_COMMUNICATIONS_BACKOFF"),
    TOO_LARGE("SLURM_PROTOCOL_INSANE_MSG_LENGTH"),
    /** Nothing was sent, for a reason of the gateway's own that an administrator must remove. */
    FAULT("ESLURM_NOT_SUPPORTED");

    private final String slurmError;

    Kind(String slurmError) {
      this.slurmError = slurmError;
    }

    public String slurmError() {
      return slurmError;
    }
  }

  private final Kind kind;

  public Failure(Kind kind, String text) {
    this(kind, text, null);
  }

  public Failure(Kind kind, String text, @Nullable Throwable cause) {
    super(text, cause, false, false);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }

  /** Whether a future failed in this way. */
  public static boolean is(Throwable thrown, Kind kind) {
    return Futures.cause(thrown) instanceof Failure failure && failure.kind == kind;
  }
}
