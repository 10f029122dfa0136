package org.slurmcompat.codecs.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jose.util.JSONObjectUtils;
import java.io.IOException;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.KeyFile;

/** One HS256 key of auth/slurm. That of slurm.key has no id; an expiry of 0 is none. */
final class SlurmSecret {
  private static final int MIN_BYTES = 16;

  /**
   * The library wants this many. HMAC pads a short key with zeros, so doing that changes no MAC.
   */
  private static final int HS256_BYTES = 32;

  final @Nullable String id;
  final long expires;
  private final byte[] bytes;

  private SlurmSecret(@Nullable String id, long expires, byte[] bytes) {
    this.id = id;
    this.expires = expires;
    this.bytes = Arrays.copyOf(bytes, Math.max(bytes.length, HS256_BYTES));
  }

  static SlurmSecret read(Path file) throws IOException {
    return new SlurmSecret(null, 0, KeyFile.read("the auth/slurm key", file, MIN_BYTES));
  }

  /** The keys of a slurm.jwks, the default first. */
  static List<SlurmSecret> readSet(Path file) throws IOException {
    String json = new String(KeyFile.read("the auth/slurm key set", file, 0), UTF_8);
    List<SlurmSecret> secrets = new ArrayList<>();
    int defaults = 0;
    try {
      for (Map<String, Object> key :
          requireNonNull(JSONObjectUtils.getJSONObjectArray(JSONObjectUtils.parse(json), "keys"))) {
        boolean isDefault = says(key, "use", "default");
        defaults += isDefault ? 1 : 0;
        secrets.add(isDefault ? 0 : secrets.size(), of(key));
      }
    } catch (ParseException | RuntimeException mayQuoteTheKey) {
      secrets.clear();
    }
    if (secrets.isEmpty()) {
      throw new IOException(
          "the auth/slurm key set %s must be JSON with a list \"keys\", each with a kid, kty oct, alg HS256 and a k of %d bytes or more"
              .formatted(file, MIN_BYTES));
    }
    if (defaults > 1 || secrets.stream().map(key -> key.id).distinct().count() < secrets.size()) {
      throw new IOException(
          "the auth/slurm key set %s has two default keys, or two with one kid".formatted(file));
    }
    return List.copyOf(secrets);
  }

  /** Slurm departs from JWK: any letter case will do, and so will an expiry in quotes. */
  private static SlurmSecret of(Map<String, Object> key) throws ParseException {
    byte[] bytes = JSONObjectUtils.getBase64URL(key, "k").decode();
    if (!says(key, "kty", "oct") || !says(key, "alg", "HS256") || bytes.length < MIN_BYTES) {
      throw new ParseException("not a key for HS256", 0);
    }
    return new SlurmSecret(
        requireNonNull(JSONObjectUtils.getString(key, "kid")),
        Long.parseLong(String.valueOf(key.getOrDefault("exp", 0))),
        bytes);
  }

  private static boolean says(Map<String, Object> key, String name, String value) {
    return value.equalsIgnoreCase(String.valueOf(key.get(name)));
  }

  boolean hasSigned(JWSObject token) {
    try {
      return token.verify(new MACVerifier(bytes));
    } catch (JOSEException unusable) {
      return false;
    }
  }

  String sign(Map<String, Object> grants) {
    JWSHeader header =
        new JWSHeader.Builder(JWSAlgorithm.HS256).type(JOSEObjectType.JWT).keyID(id).build();
    JWSObject token = new JWSObject(header, new Payload(grants));
    try {
      token.sign(new MACSigner(bytes));
    } catch (JOSEException e) {
      throw new IllegalStateException("this Java has no HMAC-SHA256", e);
    }
    return token.serialize();
  }
}
