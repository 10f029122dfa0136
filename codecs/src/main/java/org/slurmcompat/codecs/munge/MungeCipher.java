package org.slurmcompat.codecs.munge;

import java.util.Arrays;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.engines.BlowfishEngine;
import org.bouncycastle.crypto.engines.CAST5Engine;
import org.bouncycastle.crypto.modes.CBCBlockCipher;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.ParametersWithIV;

/** The ciphers, under the names that {@code munge --list-ciphers} gives them. */
public enum MungeCipher {
  NONE(0, 0, 0),
  BLOWFISH(2, 16, 8),
  CAST5(3, 16, 8),
  AES128(4, 16, 16),
  AES256(5, 32, 16);

  final int id;
  final int keyLength;
  final int blockLength;

  MungeCipher(int id, int keyLength, int blockLength) {
    this.id = id;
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
    return cbc(true, key, iv, padded);
  }

  /** Leaves the padding on: it must not be judged before the MAC is. */
  byte[] decrypt(byte[] key, byte[] iv, byte[] sealed) throws InvalidCredential {
    if (this == NONE) {
      return sealed;
    }
    if (sealed.length == 0 || sealed.length % blockLength != 0) {
      throw new InvalidCredential("the credential is not a whole number of cipher blocks");
    }
    return cbc(false, key, iv, sealed);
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

  private byte[] cbc(boolean encrypt, byte[] key, byte[] iv, byte[] input) {
    BlockCipher cbc = CBCBlockCipher.newInstance(engine());
    cbc.init(encrypt, new ParametersWithIV(new KeyParameter(key, 0, keyLength), iv));
    byte[] output = new byte[input.length];
    for (int offset = 0; offset < input.length; offset += blockLength) {
      cbc.processBlock(input, offset, output, offset);
    }
    return output;
  }

  private BlockCipher engine() {
    return switch (this) {
      case BLOWFISH -> new BlowfishEngine();
      case CAST5 -> new CAST5Engine();
      case AES128, AES256 -> AESEngine.newInstance();
      case NONE -> throw new IllegalStateException("no cipher");
    };
  }
}
