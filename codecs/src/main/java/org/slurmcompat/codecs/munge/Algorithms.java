package org.slurmcompat.codecs.munge;

import java.security.GeneralSecurityException;
import java.security.Provider;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

/**
 * Java's own cryptography, and Bouncy Castle's for the two that Java lacks. That library's jar is
 * signed, and checking it would slow every start and hold megabytes for good.
 */
final class Algorithms {
  private static final Set<String> RARE = Set.of("CAST5", "HmacRIPEMD160");

  // Finding an algorithm takes longer than using it once. Each use begins by setting its key.
  private static final ThreadLocal<Map<String, Cipher>> CIPHERS =
      ThreadLocal.withInitial(HashMap::new);
  private static final ThreadLocal<Map<String, Mac>> MACS = ThreadLocal.withInitial(HashMap::new);

  private static final class Rare {
    static final Provider PROVIDER = new BouncyCastleProvider();
  }

  private Algorithms() {}

  /** MUNGE pads by itself. */
  static Cipher cbc(String name) throws GeneralSecurityException {
    Cipher cipher = CIPHERS.get().get(name);
    if (cipher == null) {
      String mode = name + "/CBC/NoPadding";
      cipher =
          RARE.contains(name) ? Cipher.getInstance(mode, Rare.PROVIDER) : Cipher.getInstance(mode);
      CIPHERS.get().put(name, cipher);
    }
    return cipher;
  }

  static Mac mac(String name) throws GeneralSecurityException {
    Mac mac = MACS.get().get(name);
    if (mac == null) {
      mac = RARE.contains(name) ? Mac.getInstance(name, Rare.PROVIDER) : Mac.getInstance(name);
      MACS.get().put(name, mac);
    }
    return mac;
  }

  static IllegalStateException lacking(String name, GeneralSecurityException cause) {
    return new IllegalStateException("this Java cannot compute " + name, cause);
  }
}
