package org.slurmcompat.codecs.auth;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A credential whose MAC is right, and of which nothing else has been judged yet. */
final class Opened {
  final Claims claims;
  final byte[] payload;

  /** Null for auth/slurm: it has no salt, so honest requests in one second are identical. */
  final @Nullable UUID replayId;

  Opened(Claims claims, byte[] payload, @Nullable UUID replayId) {
    this.claims = claims;
    this.payload = payload;
    this.replayId = replayId;
  }

  /** The same with no time left, so that only replies and callbacks can be signed for it. */
  Opened spent() {
    return new Opened(claims.lasting(0, 0, claims.restrictedUid()), payload, replayId);
  }
}
