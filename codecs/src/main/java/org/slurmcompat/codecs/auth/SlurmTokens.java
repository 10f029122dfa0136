package org.slurmcompat.codecs.auth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Set;
import org.slurmcompat.codecs.auth.SlurmKey.Secret;
import org.slurmcompat.matrix.Release;

/** Claims to and from auth/slurm's JSON Web Tokens. The algorithm is HS256 whatever they say. */
final class SlurmTokens {
  /** The same key also signs job, sbcast and address credentials, which prove no sender. */
  private static final Set<String> MESSAGE_CONTEXTS = Set.of("auth", "sack");

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Base64.Encoder ENCODER = Base64.getUrlEncoder().withoutPadding();

  private SlurmTokens() {}

  /** Throws if the signature is wrong, or the key had expired by {@code now}. */
  static Opened open(SlurmKey key, String token, long now) throws AuthFailure {
    String[] parts = token.split("\\.", 4);
    if (parts.length != 3) {
      throw invalid("is not a JSON Web Token");
    }
    try {
      JsonNode header = JSON.readTree(Base64.getUrlDecoder().decode(parts[0]));
      Secret secret =
          key.named(header.path("kid").textValue())
              .orElseThrow(() -> invalid("names an unknown key"));
      byte[] expected = signature(secret, parts[0] + "." + parts[1]).getBytes(ISO_8859_1);
      if (!MessageDigest.isEqual(expected, parts[2].getBytes(ISO_8859_1))
          || !header.path("alg").asText().equals("HS256")) {
        throw invalid("was made with another key, or was altered");
      }
      if (secret.expires != 0 && now > secret.expires) {
        throw invalid("was made with a key that has expired");
      }
      return read(JSON.readTree(Base64.getUrlDecoder().decode(parts[1])));
    } catch (IOException | IllegalArgumentException mayQuoteTheToken) {
      throw invalid("is not a JSON Web Token");
    }
  }

  private static Opened read(JsonNode grants) throws AuthFailure {
    if (!MESSAGE_CONTEXTS.contains(grants.path("context").asText())
        || !grants.path("host").isTextual()) {
      throw invalid("was not made for a message");
    }
    Claims claims =
        new Claims(
            AuthKind.SLURM,
            u32(grants, "uid"),
            u32(grants, "gid"),
            grants.path("host").asText(),
            u32(grants, "iat"),
            u32(grants, "exp"),
            u32(grants, "ruid"),
            Claims.ANY,
            grants.toString());
    return new Opened(claims, Base64.getDecoder().decode(grants.path("payload").asText()), null);
  }

  static String seal(SlurmKey key, Claims claims, Release release, byte[] payload) {
    ObjectNode grants = JSON.createObjectNode().put("context", "sack");
    try {
      grants.setAll(JSON.readValue(claims.tokenClaims(), ObjectNode.class));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    grants
        .put("uid", claims.uid())
        .put("gid", claims.gid())
        .put("host", claims.origin())
        .put("iat", claims.issued())
        .put("exp", claims.expires())
        .put("ruid", claims.restrictedUid())
        .put("ver", release.protocol())
        .put("payload", Base64.getEncoder().encodeToString(payload));
    Secret secret = key.signing();
    ObjectNode header = JSON.createObjectNode().put("alg", "HS256").put("typ", "JWT");
    if (secret.id != null) {
      header.put("kid", secret.id);
    }
    String signed = encode(header) + "." + encode(grants);
    return signed + "." + signature(secret, signed);
  }

  private static String signature(Secret secret, String signed) {
    return ENCODER.encodeToString(secret.mac(signed.getBytes(ISO_8859_1)));
  }

  private static String encode(JsonNode json) {
    return ENCODER.encodeToString(json.toString().getBytes(UTF_8));
  }

  /** A missing number must not read as 0, which is root. */
  private static long u32(JsonNode grants, String name) throws AuthFailure {
    JsonNode value = grants.path(name);
    if (!(value.isInt() || value.isLong()) || value.longValue() >>> Integer.SIZE != 0) {
      throw invalid("has no valid " + name);
    }
    return value.longValue();
  }

  private static AuthFailure invalid(String what) {
    return new AuthFailure(AuthFailure.Reason.INVALID, "the credential " + what);
  }
}
