package org.slurmcompat.codecs.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.util.Base64URL;
import java.text.ParseException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.matrix.Release;

/** Claims to and from auth/slurm's JSON Web Tokens. It knows no key. */
final class SlurmTokens {
  /** The same key also signs job, sbcast and address credentials, which prove no sender. */
  private static final Set<String> MESSAGE_CONTEXTS = Set.of("auth", "sack");

  private SlurmTokens() {}

  /** A token that claims HS256, and has yet to be verified. */
  static JWSObject parse(AuthBlock block) throws AuthFailure {
    if (!(block instanceof AuthBlock.Slurm given)) {
      throw AuthFailure.foreign(block);
    }
    String text = Objects.requireNonNullElse(given.token(), "");
    JWSObject token;
    try {
      token = JWSObject.parse(text);
    } catch (ParseException | RuntimeException mayQuoteTheToken) {
      throw invalid("is not a JSON Web Token");
    }
    // The library would also take other spellings of the signature, and Slurm does not.
    if (!token.getHeader().getAlgorithm().equals(JWSAlgorithm.HS256)
        || !text.equals(
            new String(token.getSigningInput(), UTF_8)
                + "."
                + Base64URL.encode(token.getSignature().decode()))) {
      throw invalid("is not signed as auth/slurm signs");
    }
    return token;
  }

  static Opened read(JWSObject token) throws AuthFailure {
    Map<String, Object> grants = token.getPayload().toJSONObject();
    if (grants == null
        || !MESSAGE_CONTEXTS.contains(String.valueOf(grants.get("context")))
        || !(grants.get("host") instanceof String host)) {
      throw invalid("was not made for a message");
    }
    Claims claims =
        new Claims(
            AuthKind.SLURM,
            u32(grants, "uid"),
            u32(grants, "gid"),
            host,
            u32(grants, "iat"),
            u32(grants, "exp"),
            u32(grants, "ruid"),
            Claims.ANY,
            token.getPayload().toString());
    try {
      String payload = String.valueOf(grants.getOrDefault("payload", ""));
      return new Opened(claims, Base64.getDecoder().decode(payload), null);
    } catch (IllegalArgumentException mayQuoteTheToken) {
      throw invalid("has no valid payload");
    }
  }

  /** Whatever else the caller's token held stays as it was, such as their name and groups. */
  static Map<String, Object> grants(Claims claims, Release release, byte[] payload) {
    Map<String, Object> grants =
        new LinkedHashMap<>(requireNonNull(new Payload(claims.tokenClaims()).toJSONObject()));
    grants.putIfAbsent("context", "sack");
    grants.put("uid", claims.uid());
    grants.put("gid", claims.gid());
    grants.put("host", claims.origin());
    grants.put("iat", claims.issued());
    grants.put("exp", claims.expires());
    grants.put("ruid", claims.restrictedUid());
    grants.put("ver", release.protocol());
    grants.put("payload", Base64.getEncoder().encodeToString(payload));
    return grants;
  }

  static AuthFailure invalid(String what) {
    return new AuthFailure(AuthFailure.Reason.INVALID, "the credential " + what);
  }

  /** A missing number must not read as 0, which is root. */
  private static long u32(Map<String, Object> grants, String name) throws AuthFailure {
    if (grants.get(name) instanceof Long value && value >>> Integer.SIZE == 0) {
      return value;
    }
    throw invalid("has no valid " + name);
  }
}
