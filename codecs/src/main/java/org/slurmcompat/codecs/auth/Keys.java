package org.slurmcompat.codecs.auth;

import java.util.Objects;
import java.util.Optional;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.munge.MungeKey;

/** MUNGE's keys, with which credentials are opened and sealed in process. */
public final class Keys implements Notary {
  private final MungeKey main;
  private final MungeKey accounting;

  /** For a site where slurmdbd and requests under {@code --clusters} use a second key. */
  public Keys(MungeKey main, MungeKey accounting) {
    this.main = main;
    this.accounting = accounting;
  }

  public static Keys of(MungeKey key) {
    return new Keys(key, key);
  }

  /** The payload of a credential under the main key, however old. It proves no sender. */
  public Optional<byte[]> payloadOf(AuthBlock block) {
    try {
      return Optional.of(open(block, main).payload);
    } catch (AuthFailure notOurs) {
      return Optional.empty();
    }
  }

  @Override
  public AuthKind ownKind() {
    return AuthKind.MUNGE;
  }

  @Override
  public Opened open(FrameHead head, long now) throws AuthFailure {
    return open(head.auth(), under(head.header()));
  }

  private static Opened open(AuthBlock block, MungeKey key) throws AuthFailure {
    if (block instanceof AuthBlock.Munge given) {
      return MungeCredentials.open(key, Objects.requireNonNullElse(given.credential(), ""));
    }
    throw AuthFailure.foreign(block);
  }

  @Override
  public Opened openSpent(FrameHead head) throws AuthFailure {
    return open(head, 0).spent();
  }

  @Override
  public boolean isPersonal() {
    return false;
  }

  @Override
  public AuthBlock seal(Claims claims, Header header, byte[] payload, long now) throws AuthFailure {
    claims.requireKind(AuthKind.MUNGE);
    return new AuthBlock.Munge(MungeCredentials.seal(under(header), claims, payload));
  }

  private MungeKey under(Header header) {
    return (header.flags() & Header.GLOBAL_AUTH_KEY) == 0 ? main : accounting;
  }
}
