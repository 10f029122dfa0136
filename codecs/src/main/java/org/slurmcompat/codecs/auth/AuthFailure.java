package org.slurmcompat.codecs.auth;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.frame.AuthBlock;

/** A message that is refused, or cannot be signed. The text is safe to log and to show. */
public final class AuthFailure extends Exception {
  private static final long serialVersionUID = 1L;

  private static final String AUTHENTICATION_ERROR = "SLURM_PROTOCOL_AUTHENTICATION_ERROR";
  private static final String INCOMPLETE_PACKET = "ESLURM_PROTOCOL_INCOMPLETE_PACKET";

  /** Why. */
  public enum Reason {
    /** No auth block, or auth/none. */
    NO_CREDENTIAL(AUTHENTICATION_ERROR),
    /** A plugin for which there is no key here, or which the peer's release lacks. */
    UNSUPPORTED_PLUGIN(AUTHENTICATION_ERROR),
    /** Malformed, altered or made with another key. */
    INVALID(AUTHENTICATION_ERROR),
    EXPIRED(AUTHENTICATION_ERROR),
    /** Made in the future: the clocks disagree. */
    REWOUND(AUTHENTICATION_ERROR),
    REPLAYED(AUTHENTICATION_ERROR),
    /** There is no room to remember the credential. A later request may succeed. */
    REPLAY_CACHE_FULL("SLURMCTLD_COMMUNICATIONS_BACKOFF"),
    /** The journal cannot be written, or munged does not answer: no fault of the sender's. */
    UNAVAILABLE("SLURMCTLD_COMMUNICATIONS_CONNECTION_ERROR"),
    /** Meant for another receiver. */
    RESTRICTED(AUTHENTICATION_ERROR),
    /** A reply or callback from a user who has no business sending one. */
    UNTRUSTED_SIGNER(AUTHENTICATION_ERROR),
    /** A payload that block_null_hash or block_zero_hash forbids. */
    PAYLOAD_BLOCKED(INCOMPLETE_PACKET),
    /** The credential belongs to another message. */
    PAYLOAD_MISMATCH(INCOMPLETE_PACKET);

    private final String slurmError;

    Reason(String slurmError) {
      this.slurmError = slurmError;
    }

    /** The name of Slurm's error code for this. */
    public String slurmError() {
      return slurmError;
    }
  }

  private final Reason reason;

  private final transient @Nullable Verification sender;

  AuthFailure(Reason reason, String message) {
    this(reason, message, null);
  }

  private AuthFailure(Reason reason, String message, @Nullable Verification sender) {
    super(message);
    this.reason = reason;
    this.sender = sender;
  }

  /** For a credential of a plugin that a notary does not serve. */
  static AuthFailure foreign(AuthBlock block) {
    return block instanceof AuthBlock.Absent || block instanceof AuthBlock.None
        ? new AuthFailure(Reason.NO_CREDENTIAL, "the message carries no credential")
        : new AuthFailure(Reason.UNSUPPORTED_PLUGIN, "the gateway has no key for " + block);
  }

  AuthFailure from(Verification genuine) {
    return new AuthFailure(reason, String.valueOf(getMessage()), genuine);
  }

  /** Where only a limit stood in the way: yields a caller who can be told so, and no more. */
  public Optional<Verification> sender() {
    return Optional.ofNullable(sender);
  }

  public Reason reason() {
    return reason;
  }
}
