package org.slurmcompat.codecs.auth;

import com.nimbusds.jose.JWSObject;
import java.io.IOException;
import org.slurmcompat.codecs.auth.AuthFailure.Reason;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;

/**
 * Has the host's sackd open and seal auth/slurm's tokens, which it does for this process's user
 * alone. It holds no key, and can do nothing that its user could not.
 */
public record SackNotary(Sackd sackd) implements Notary {
  @Override
  public Opened open(FrameHead head, long now) throws AuthFailure {
    JWSObject token = SlurmTokens.parse(head.auth());
    Opened stated = SlurmTokens.read(token);
    // sackd gives no reason, so the two that show without a key are looked for first.
    stated.claims.checkLifetime(now);
    long reader = stated.claims.restrictedUid();
    if (reader != Claims.ANY && reader != ThisProcess.UID) {
      throw new AuthFailure(
          Reason.RESTRICTED,
          "this is the personal gateway of uid %d, and the credential is not for that user to read"
              .formatted(ThisProcess.UID));
    }
    try {
      if (!sackd.verifies(token.getParsedString())) {
        throw SlurmTokens.invalid("was made with another key, or was altered, says sackd");
      }
    } catch (IOException e) {
      throw unavailable(e);
    }
    return stated;
  }

  /**
   * sackd says nothing of an expired token, so this one is taken on trust, from the user's private
   * directory. It can name only that user, as whom sackd signs for the asking anyway.
   */
  @Override
  public Opened openSpent(FrameHead head) throws AuthFailure {
    Opened stated = SlurmTokens.read(SlurmTokens.parse(head.auth()));
    requireOwn(stated.claims);
    return stated.spent();
  }

  @Override
  public AuthBlock seal(Claims claims, Header header, byte[] payload, long now) throws AuthFailure {
    claims.requireKind(AuthKind.SLURM);
    requireOwn(claims);
    try {
      return new AuthBlock.Slurm(sackd.create(claims.restrictedUid(), payload));
    } catch (IOException e) {
      throw unavailable(e);
    }
  }

  @Override
  public AuthKind ownKind() {
    return AuthKind.SLURM;
  }

  @Override
  public boolean isPersonal() {
    return true;
  }

  private static void requireOwn(Claims claims) throws AuthFailure {
    if (!claims.isOwn()) {
      throw new AuthFailure(
          Reason.UNTRUSTED_SIGNER, "sackd signs only as the gateway's own user and group");
    }
  }

  private static AuthFailure unavailable(IOException cause) {
    return new AuthFailure(Reason.UNAVAILABLE, String.valueOf(cause.getMessage()));
  }
}
