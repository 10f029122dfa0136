package org.slurmcompat.codecs.auth;

import java.util.HexFormat;
import java.util.regex.Pattern;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.codecs.munge.InvalidCredential;
import org.slurmcompat.codecs.munge.Munge;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.codecs.munge.Suite;

/** Claims to and from auth/munge. */
final class MungeCredentials {
  /** munged cuts any longer lifetime down to this. */
  private static final long MAX_TTL_SECONDS = 3600;

  /** A message's has 33 at most, while any user can have munged compress a mebibyte. */
  private static final int MAX_PAYLOAD_BYTES = 256;

  private static final Pattern DOT = Pattern.compile("\\.");

  private MungeCredentials() {}

  static Opened open(MungeKey key, String text) throws AuthFailure {
    Munge.Decoded decoded;
    try {
      decoded = Munge.decode(key, text, MAX_PAYLOAD_BYTES);
    } catch (InvalidCredential e) {
      throw new AuthFailure(AuthFailure.Reason.INVALID, String.valueOf(e.getMessage()));
    }
    return new Opened(claimsOf(decoded.credential()), decoded.credential().payload(), decoded.id());
  }

  static Claims claimsOf(Credential credential) {
    return new Claims(
        AuthKind.MUNGE,
        credential.uid(),
        credential.gid(),
        dotted(credential.origin()),
        credential.encodeTime(),
        credential.encodeTime() + Math.min(credential.ttl(), MAX_TTL_SECONDS),
        credential.restrictedUid(),
        credential.restrictedGid(),
        "{}");
  }

  static String seal(MungeKey key, Claims claims, byte[] payload) {
    Credential credential =
        new Credential(
            undotted(claims.origin()),
            claims.issued(),
            claims.expires() - claims.issued(),
            claims.uid(),
            claims.gid(),
            claims.restrictedUid(),
            claims.restrictedGid(),
            HexFormat.of().formatHex(payload));
    return Munge.encode(key, credential, Suite.DEFAULT);
  }

  private static String dotted(int address) {
    return (address >>> 24)
        + "."
        + ((address >>> 16) & 0xff)
        + "."
        + ((address >>> 8) & 0xff)
        + "."
        + (address & 0xff);
  }

  private static int undotted(String address) {
    return DOT.splitAsStream(address)
        .mapToInt(Integer::parseInt)
        .reduce(0, (high, low) -> (high << 8) | low);
  }
}
