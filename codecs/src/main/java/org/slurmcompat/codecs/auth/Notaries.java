package org.slurmcompat.codecs.auth;

import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;

/**
 * Serves both MUNGE and auth/slurm.
 *
 * @param primary that of the site's AuthType
 */
public record Notaries(Notary primary, Notary alternative) implements Notary {
  @Override
  public Opened open(FrameHead head, long now) throws AuthFailure {
    return opening(head).open(head, now);
  }

  @Override
  public Opened openSpent(FrameHead head) throws AuthFailure {
    return opening(head).openSpent(head);
  }

  @Override
  public AuthBlock seal(Claims claims, Header header, byte[] payload, long now) throws AuthFailure {
    return serving(claims.kind()).seal(claims, header, payload, now);
  }

  @Override
  public AuthKind ownKind() {
    return primary.ownKind();
  }

  @Override
  public boolean isPersonal() {
    return primary.isPersonal();
  }

  private Notary opening(FrameHead head) {
    return serving(head.auth() instanceof AuthBlock.Slurm ? AuthKind.SLURM : AuthKind.MUNGE);
  }

  private Notary serving(AuthKind kind) {
    return kind == primary.ownKind() ? primary : alternative;
  }
}
