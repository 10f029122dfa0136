package org.slurmcompat.codecs.munge;

import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The HMACs, under the names that {@code munge --list-macs} gives them. */
public enum MungeMac {
  MD5(2, 16),
  SHA1(3, 20),
  RIPEMD160(4, 20),
  SHA256(5, 32),
  SHA512(6, 64);

  final int id;
  final int length;

  MungeMac(int id, int length) {
    this.id = id;
    this.length = length;
  }

  /** The MAC of the parts, one after another. */
  byte[] of(byte[] key, byte[]... parts) {
    String algorithm = "Hmac" + name();
    try {
      Mac hmac = Algorithms.mac(algorithm);
      hmac.init(new SecretKeySpec(key, algorithm));
      for (byte[] part : parts) {
        hmac.update(part);
      }
      return hmac.doFinal();
    } catch (GeneralSecurityException e) {
      throw Algorithms.lacking(algorithm, e);
    }
  }
}
