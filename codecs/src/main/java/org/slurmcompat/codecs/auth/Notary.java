package org.slurmcompat.codecs.auth;

import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;

/**
 * Whoever can tell a genuine credential and make one. It judges nothing: every rule on who may be
 * believed and signed as is in {@link Authenticator} and {@link Signer}, the only ones to call it.
 */
public sealed interface Notary permits Keys {
  /** What a message's credential states, if it is genuine. */
  Opened open(FrameHead head, long now) throws AuthFailure;

  /** A credential that states this, for a message with this header. */
  AuthBlock seal(Claims claims, Header header, byte[] payload) throws AuthFailure;

  /** The kind of credential with which the gateway signs its own queries. */
  AuthKind ownKind();
}
