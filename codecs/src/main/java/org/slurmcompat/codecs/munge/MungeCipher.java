package org.slurmcompat.codecs.munge;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The ciphers, under the names that {@code munge --list-ciphers} gives them. */
public enum MungeCipher {
  NONE(0, "", 0, 0),
  BLOWFISH(2, "Blowfish", 16, 8),
  CAST5(3, "CAST5", 16, 8),
  AES128(4, "AES", 16, 16),
  AES256(5, "AES", 32, 16);

  final int id;
  private final String algorithm;
  final int keyLength;
  final int blockLength;

  MungeCipher(int id, String algorithm, int keyLength, int blockLength) {
    this.id = id;
    this.algorithm = algorithm;
    this.keyLength = keyLength;
    this.blockLength = blockLength;
  }

  byte[] encrypt(byte[] key, byte[] iv, byte[] plain) {
    if (this == NONE) {
      return plain;
    }
    int padding = blockLength - plain.length % blockLength;
    byte[] padded = Arrays.copyOf(plain, plain.length + padding);
    Arrays.fill(padded, plain.length, padded.length, (byte) padding);
    return cbc(Cipher.ENCRYPT_MODE, key, iv, padded);
  }

  /** Leaves the padding on: it must not be judged before the MAC is. */
  byte[] decrypt(byte[] key, byte[] iv, byte[] sealed) throws InvalidCredential {
    if (this == NONE) {
      return sealed;
    }
    if (sealed.length == 0 || sealed.length % blockLength != 0) {
      throw new InvalidCredential("the credential is not a whole number of cipher blocks");
    }
    return cbc(Cipher.DECRYPT_MODE, key, iv, sealed);
  }

  /** The length of the PKCS#5 padding, or -1 if it is bad. Does not branch on the bytes. */
  int paddingLength(byte[] padded) {
    if (this == NONE) {
      return 0;
    }
    int claimed = padded[padded.length - 1] & 0xff;
    int bad = ((claimed - 1) | (blockLength - claimed)) >> 31;
    for (int back = 0; back < blockLength; back++) {
      int isPadding = (back - claimed) >> 31;
      int differs = -((padded[padded.length - 1 - back] & 0xff) ^ claimed) >> 31;
      bad |= isPadding & differs;
    }
    return claimed | bad;
  }

  private byte[] cbc(int mode, byte[] key, byte[] iv, byte[] input) {
    try {
      Cipher cbc = Algorithms.cbc(algorithm);
      cbc.init(mode, new SecretKeySpec(key, 0, keyLength, algorithm), new IvParameterSpec(iv));
      return cbc.doFinal(input);
    } catch (GeneralSecurityException e) {
      throw Algorithms.lacking(algorithm, e);
    }
  }
}
