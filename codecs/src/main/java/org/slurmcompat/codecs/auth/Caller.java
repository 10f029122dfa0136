package org.slurmcompat.codecs.auth;

import java.time.Instant;
import java.util.OptionalLong;

/**
 * A proven sender. It comes only from {@link Verification#finish} or an {@link Authenticator}, and
 * all signing takes one.
 */
public final class Caller {
  private final Claims claims;
  private final PayloadKind payloadKind;

  Caller(Claims claims, PayloadKind payloadKind) {
    this.claims = claims;
    this.payloadKind = payloadKind;
  }

  public long uid() {
    return claims.uid();
  }

  public long gid() {
    return claims.gid();
  }

  /** The IPv4 address in a MUNGE credential, or the host name in an auth/slurm one. */
  public String origin() {
    return claims.origin();
  }

  /** The last second in which a request can be forwarded for this caller. */
  public Instant expiry() {
    return Instant.ofEpochSecond(claims.expires());
  }

  public AuthKind authKind() {
    return claims.kind();
  }

  /** The only uid that was allowed to decode the credential, if it named one. */
  public OptionalLong restriction() {
    return claims.restrictedUid() == Claims.ANY
        ? OptionalLong.empty()
        : OptionalLong.of(claims.restrictedUid());
  }

  public PayloadKind payloadKind() {
    return payloadKind;
  }

  Claims claims() {
    return claims;
  }

  @Override
  public String toString() {
    return claims.toString();
  }
}
