package org.slurmcompat.codecs.auth;

import com.nimbusds.jose.JWSObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.FrameHead;
import org.slurmcompat.codecs.frame.Header;

/** Opens and seals auth/slurm's tokens in process, with slurm.key or the keys of slurm.jwks. */
public final class SlurmKey implements Notary {
  /** The default comes first. */
  private final List<SlurmSecret> secrets;

  private SlurmKey(List<SlurmSecret> secrets) {
    this.secrets = secrets;
  }

  /** Reads a slurm.key. The exception's message is one line that names the file and the cause. */
  public static SlurmKey load(Path file) throws IOException {
    return new SlurmKey(List.of(SlurmSecret.read(file)));
  }

  /** Reads a slurm.jwks, which Slurm prefers to a slurm.key beside it. */
  public static SlurmKey loadJwks(Path file) throws IOException {
    return new SlurmKey(SlurmSecret.readSet(file));
  }

  /** The payload of a token under one of these keys, however old. It proves no sender. */
  public Optional<byte[]> payloadOf(AuthBlock block) {
    try {
      return Optional.of(open(block, 0).payload);
    } catch (AuthFailure notOurs) {
      return Optional.empty();
    }
  }

  @Override
  public Opened open(FrameHead head, long now) throws AuthFailure {
    return open(head.auth(), now);
  }

  private Opened open(AuthBlock block, long now) throws AuthFailure {
    JWSObject token = SlurmTokens.parse(block);
    SlurmSecret secret = named(token.getHeader().getKeyID());
    if (!secret.hasSigned(token)) {
      throw SlurmTokens.invalid("was made with another key, or was altered");
    }
    if (secret.expires != 0 && now > secret.expires) {
      throw SlurmTokens.invalid("was made with a key that has expired");
    }
    return SlurmTokens.read(token);
  }

  @Override
  public Opened openSpent(FrameHead head) throws AuthFailure {
    return open(head, 0).spent();
  }

  @Override
  public AuthBlock seal(Claims claims, Header header, byte[] payload, long now) throws AuthFailure {
    claims.requireKind(AuthKind.SLURM);
    return new AuthBlock.Slurm(
        secrets.get(0).sign(SlurmTokens.grants(claims, header.release(), payload)));
  }

  @Override
  public AuthKind ownKind() {
    return AuthKind.SLURM;
  }

  @Override
  public boolean isPersonal() {
    return false;
  }

  /** As in Slurm, a plain slurm.key serves for any name, and the default for none. */
  private SlurmSecret named(@Nullable String id) throws AuthFailure {
    return secrets.stream()
        .filter(secret -> id == null || secret.id == null || id.equals(secret.id))
        .findFirst()
        .orElseThrow(() -> SlurmTokens.invalid("names an unknown key"));
  }
}
