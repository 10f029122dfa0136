package org.slurmcompat.codecs.munge;

import java.security.GeneralSecurityException;
import java.security.Provider;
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

  private static final class Rare {
    static final Provider PROVIDER = new BouncyCastleProvider();
  }

  private Algorithms() {}

  /** MUNGE pads by itself. */
  static Cipher cbc(String name) throws GeneralSecurityException {
    String mode = name + "/CBC/NoPadding";
    return RARE.contains(name) ? Cipher.getInstance(mode, Rare.PROVIDER) : Cipher.getInstance(mode);
  }

  static Mac mac(String name) throws GeneralSecurityException {
    return RARE.contains(name) ? Mac.getInstance(name, Rare.PROVIDER) : Mac.getInstance(name);
  }

  static IllegalStateException lacking(String name, GeneralSecurityException cause) {
    return new IllegalStateException("this Java cannot compute " + name, cause);
  }
}
