package org.slurmcompat.codecs.auth;

import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;

/**
 * Whoever can tell a genuine credential and make one. It judges nothing: every rule on who may be
 * believed and signed as is in {@link Authenticator} and {@link Signer}, the only ones to call it.
 */
public sealed interface Notary permits Keys, MungedNotary, SlurmKey, SackNotary, Notaries {
  /** What a message's credential states, if it is genuine. */
  Opened open(FrameHead head, long now) throws AuthFailure;

  /** The same for one that may be long expired and used. It leaves no time to act for its user. */
  Opened openSpent(FrameHead head) throws AuthFailure;

  /** A credential that states this, for a message with this header. */
  AuthBlock seal(Claims claims, Header header, byte[] payload, long now) throws AuthFailure;

  /** The kind of credential that every daemon takes, and so that of the gateway's own queries. */
  AuthKind ownKind();

  /** Whether it can seal only for the user and group of this process, and uses up what it opens. */
  boolean isPersonal();
}
