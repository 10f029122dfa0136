package org.slurmcompat.codecs.auth;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.AuthFailure.Reason;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.matrix.Release;

/** The keys at hand. Give it only those of plugins that the controller accepts. */
public final class Keys implements Notary {
  private final @Nullable MungeKey munge;
  private final @Nullable SlurmKey slurm;
  private final @Nullable MungeKey accounting;

  public Keys(@Nullable MungeKey munge, @Nullable SlurmKey slurm) {
    this(munge, slurm, munge);
  }

  /** For a site where slurmdbd and requests under {@code --clusters} use a second MUNGE key. */
  public Keys(@Nullable MungeKey munge, @Nullable SlurmKey slurm, @Nullable MungeKey accounting) {
    this.munge = munge;
    this.slurm = slurm;
    this.accounting = accounting;
  }

  public static Keys of(MungeKey munge) {
    return new Keys(munge, null);
  }

  public static Keys of(SlurmKey slurm) {
    return new Keys(null, slurm);
  }

  /** The payload of a credential under one of these keys, however old. It proves no sender. */
  public Optional<byte[]> payloadOf(AuthBlock block) {
    try {
      return Optional.of(open(block, 0).payload);
    } catch (AuthFailure notOurs) {
      return Optional.empty();
    }
  }

  /** The keys of a message with this header. */
  private Keys under(Header header) {
    return (header.flags() & Header.GLOBAL_AUTH_KEY) == 0 ? this : new Keys(accounting, slurm);
  }

  @Override
  public AuthKind ownKind() {
    return munge != null ? AuthKind.MUNGE : AuthKind.SLURM;
  }

  @Override
  public Opened open(FrameHead head, long now) throws AuthFailure {
    return under(head.header()).open(head.auth(), now);
  }

  @Override
  public Opened openSpent(FrameHead head) throws AuthFailure {
    return open(head, 0).spent();
  }

  @Override
  public boolean isPersonal() {
    return false;
  }

  private Opened open(AuthBlock block, long now) throws AuthFailure {
    if (block instanceof AuthBlock.Munge given && munge != null) {
      return MungeCredentials.open(munge, Objects.requireNonNullElse(given.credential(), ""));
    }
    if (block instanceof AuthBlock.Slurm given && slurm != null) {
      return SlurmTokens.open(slurm, Objects.requireNonNullElse(given.token(), ""), now);
    }
    if (block instanceof AuthBlock.Absent || block instanceof AuthBlock.None) {
      throw new AuthFailure(Reason.NO_CREDENTIAL, "the message carries no credential");
    }
    throw new AuthFailure(Reason.UNSUPPORTED_PLUGIN, "the gateway has no key for " + block);
  }

  @Override
  public AuthBlock seal(Claims claims, Header header, byte[] payload, long now) throws AuthFailure {
    return under(header).seal(claims, header.release(), payload);
  }

  private AuthBlock seal(Claims claims, Release release, byte[] payload) throws AuthFailure {
    if (claims.kind() == AuthKind.MUNGE && munge != null) {
      return new AuthBlock.Munge(MungeCredentials.seal(munge, claims, payload));
    }
    if (claims.kind() != AuthKind.SLURM || slurm == null) {
      throw new AuthFailure(Reason.UNSUPPORTED_PLUGIN, "the gateway has no key to sign with");
    }
    if (release.isBefore(Release.V23_11)) {
      throw new AuthFailure(
          Reason.UNSUPPORTED_PLUGIN, "auth/slurm needs Slurm 23.11; the peer runs " + release);
    }
    return new AuthBlock.Slurm(SlurmTokens.seal(slurm, claims, release, payload));
  }
}
