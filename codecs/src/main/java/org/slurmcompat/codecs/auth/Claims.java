package org.slurmcompat.codecs.auth;

import java.time.Instant;
import org.slurmcompat.codecs.munge.Credential;

/**
 * What a credential of either kind states, apart from its payload. Times are seconds since 1970.
 *
 * @param origin MUNGE's IPv4 address in dotted form, or auth/slurm's host name
 * @param tokenClaims auth/slurm's claims as JSON, so that the identity in them carries over
 */
record Claims(
    AuthKind kind,
    long uid,
    long gid,
    String origin,
    long issued,
    long expires,
    long restrictedUid,
    long restrictedGid,
    String tokenClaims) {

  static final long ANY = Credential.ANY;

  /** MUNGE's default. */
  static final long DEFAULT_LIFETIME_SECONDS = 300;

  /** The same user and origin, with a fresh lifetime, for that user's eyes only. */
  Claims forOwnEyes(long now) {
    return new Claims(
        kind, uid, gid, origin, now, now + DEFAULT_LIFETIME_SECONDS, uid, gid, tokenClaims);
  }

  Claims lasting(long from, long until, long readerUid) {
    return new Claims(kind, uid, gid, origin, from, until, readerUid, ANY, tokenClaims);
  }

  Claims unrestricted() {
    return new Claims(kind, uid, gid, origin, issued, expires, ANY, ANY, tokenClaims);
  }

  /** The same statement, to be sealed as a token of auth/slurm. */
  Claims asToken() {
    return new Claims(
        AuthKind.SLURM,
        uid,
        gid,
        origin,
        issued,
        expires,
        restrictedUid,
        restrictedGid,
        tokenClaims);
  }

  void requireKind(AuthKind served) throws AuthFailure {
    if (kind != served) {
      throw new AuthFailure(
          AuthFailure.Reason.UNSUPPORTED_PLUGIN, "the gateway has no key to sign with");
    }
  }

  /** Whether it names the user and the group of this process. */
  boolean isOwn() {
    return uid == ThisProcess.UID && gid == ThisProcess.GID;
  }

  void checkLifetime(long now) throws AuthFailure {
    if (now > expires) {
      throw new AuthFailure(
          AuthFailure.Reason.EXPIRED,
          "the credential of uid %d expired at %s".formatted(uid, Instant.ofEpochSecond(expires)));
    }
    // MUNGE allows as much clock skew as the lifetime is long; auth/slurm allows any.
    if (kind == AuthKind.MUNGE && now < issued - (expires - issued)) {
      throw new AuthFailure(
          AuthFailure.Reason.REWOUND,
          "the credential of uid %d was made in the future, at %s; check the clocks"
              .formatted(uid, Instant.ofEpochSecond(issued)));
    }
  }

  /** Pass {@link #ANY} as the gid of a receiver whose groups are unknown. */
  void checkReadableBy(long receiverUid, long receiverGid) throws AuthFailure {
    if (restrictedUid != ANY && restrictedUid != receiverUid) {
      throw new AuthFailure(
          AuthFailure.Reason.RESTRICTED,
          "the credential of uid %d is restricted to uid %d, but its receiver is uid %d"
              .formatted(uid, restrictedUid, receiverUid));
    }
    if (restrictedGid != ANY && restrictedGid != receiverGid) {
      throw new AuthFailure(
          AuthFailure.Reason.RESTRICTED,
          "the credential of uid %d is restricted to gid %d".formatted(uid, restrictedGid));
    }
  }

  @Override
  public String toString() {
    return "uid %d, gid %d".formatted(uid, gid);
  }
}
