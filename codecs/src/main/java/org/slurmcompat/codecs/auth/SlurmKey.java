package org.slurmcompat.codecs.auth;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.params.KeyParameter;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.KeyFile;

/** auth/slurm's secret: slurm.key, or the several keys of slurm.jwks. */
public final class SlurmKey {
  private static final int MIN_BYTES = 16;

  /** One HS256 key. That of slurm.key has no id; an expiry of 0 is none. */
  static final class Secret {
    final @Nullable String id;
    final long expires;
    private final KeyParameter bytes;

    private Secret(@Nullable String id, long expires, byte[] bytes) {
      this.id = id;
      this.expires = expires;
      this.bytes = new KeyParameter(bytes);
    }

    byte[] mac(byte[] signed) {
      HMac hmac = new HMac(new SHA256Digest());
      hmac.init(bytes);
      hmac.update(signed, 0, signed.length);
      byte[] mac = new byte[hmac.getMacSize()];
      hmac.doFinal(mac, 0);
      return mac;
    }
  }

  /** The default comes first. */
  private final List<Secret> secrets;

  private SlurmKey(List<Secret> secrets) {
    this.secrets = List.copyOf(secrets);
  }

  /** Reads a slurm.key. The exception's message is one line that names the file and the cause. */
  public static SlurmKey load(Path file) throws IOException {
    byte[] bytes = KeyFile.read("the auth/slurm key", file, MIN_BYTES);
    return new SlurmKey(List.of(new Secret(null, 0, bytes)));
  }

  /** Reads a slurm.jwks, which Slurm prefers to a slurm.key beside it. */
  public static SlurmKey loadJwks(Path file) throws IOException {
    byte[] json = KeyFile.read("the auth/slurm key set", file, 0);
    List<Secret> secrets = new ArrayList<>();
    try {
      for (JsonNode key : new ObjectMapper().readTree(json).path("keys")) {
        boolean isDefault = key.path("use").asText().equalsIgnoreCase("default");
        secrets.add(isDefault ? 0 : secrets.size(), secret(key));
      }
    } catch (IOException | IllegalArgumentException mayQuoteTheKey) {
      throw notAKeySet(file);
    }
    if (secrets.isEmpty()) {
      throw notAKeySet(file);
    }
    return new SlurmKey(secrets);
  }

  private static Secret secret(JsonNode key) {
    byte[] bytes =
        Base64.getUrlDecoder().decode(key.path("k").asText().replace('+', '-').replace('/', '_'));
    if (!key.path("kid").isTextual()
        || !key.path("kty").asText().equalsIgnoreCase("oct")
        || !key.path("alg").asText().equalsIgnoreCase("HS256")
        || bytes.length < MIN_BYTES) {
      throw new IllegalArgumentException();
    }
    return new Secret(key.path("kid").asText(), Long.parseLong(key.path("exp").asText("0")), bytes);
  }

  private static IOException notAKeySet(Path file) {
    return new IOException(
        "the auth/slurm key set %s must be JSON with a list \"keys\", each with a kid, kty oct, alg HS256 and a k of %d bytes or more"
            .formatted(file, MIN_BYTES));
  }

  Secret signing() {
    return secrets.get(0);
  }

  /** The key that a token names. As in Slurm, a plain slurm.key serves for any name. */
  Optional<Secret> named(@Nullable String id) {
    return secrets.stream()
        .filter(secret -> id == null || secret.id == null || id.equals(secret.id))
        .findFirst();
  }
}
