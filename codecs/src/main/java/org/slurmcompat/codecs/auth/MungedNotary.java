package org.slurmcompat.codecs.auth;

import java.io.IOException;
import java.util.Objects;
import org.slurmcompat.codecs.auth.AuthFailure.Reason;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.codecs.munge.Munged;

/**
 * Has the host's munged open and seal credentials, which it does for this process's user alone. It
 * holds no key, and can do nothing that its user could not.
 *
 * @param accounting the munged for slurmdbd, which at most sites is the same
 */
public record MungedNotary(Munged munged, Munged accounting) implements Notary {
  @Override
  public Opened open(FrameHead head, long now) throws AuthFailure {
    Munged.Decoded decoded = decode(head);
    return switch (decoded.verdict()) {
      case EXPIRED -> throw new AuthFailure(Reason.EXPIRED, "the credential has expired");
      case REWOUND ->
          throw new AuthFailure(
              Reason.REWOUND, "the credential was made in the future; check the clocks");
      case REPLAYED ->
          throw new AuthFailure(Reason.REPLAYED, "the credential has been used before");
      default -> opened(decoded);
    };
  }

  @Override
  public Opened openSpent(FrameHead head) throws AuthFailure {
    return opened(decode(head)).spent();
  }

  private static Opened opened(Munged.Decoded decoded) throws AuthFailure {
    Credential credential = decoded.credential();
    if (credential != null) {
      // munged remembers it, so the gateway need not.
      return new Opened(MungeCredentials.claimsOf(credential), credential.payload(), null);
    }
    throw decoded.verdict() == Munged.Verdict.UNAUTHORIZED
        ? new AuthFailure(
            Reason.RESTRICTED,
            "this is the personal gateway of uid %d, and the credential is not for that user to read"
                .formatted(ThisProcess.UID))
        : new AuthFailure(Reason.INVALID, "munged rejects the credential: " + decoded.reason());
  }

  private Munged.Decoded decode(FrameHead head) throws AuthFailure {
    if (!(head.auth() instanceof AuthBlock.Munge given)) {
      throw new AuthFailure(
          Reason.UNSUPPORTED_PLUGIN, "a personal gateway takes only MUNGE credentials");
    }
    try {
      return under(head.header()).decode(Objects.requireNonNullElse(given.credential(), ""));
    } catch (IOException e) {
      throw unavailable(e);
    }
  }

  @Override
  public AuthBlock seal(Claims claims, Header header, byte[] payload, long now) throws AuthFailure {
    if (!claims.isOwn()) {
      throw new AuthFailure(
          Reason.UNTRUSTED_SIGNER, "munged signs only as the gateway's own user and group");
    }
    try {
      // No lifetime at all would stand for munged's default.
      long lifetime = Math.max(1, claims.expires() - now);
      return new AuthBlock.Munge(
          under(header).encode(lifetime, claims.restrictedUid(), claims.restrictedGid(), payload));
    } catch (IOException e) {
      throw unavailable(e);
    }
  }

  @Override
  public AuthKind ownKind() {
    return AuthKind.MUNGE;
  }

  @Override
  public boolean isPersonal() {
    return true;
  }

  private Munged under(Header header) {
    return (header.flags() & Header.GLOBAL_AUTH_KEY) == 0 ? munged : accounting;
  }

  private static AuthFailure unavailable(IOException cause) {
    return new AuthFailure(Reason.UNAVAILABLE, String.valueOf(cause.getMessage()));
  }
}
