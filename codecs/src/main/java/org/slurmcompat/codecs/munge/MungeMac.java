package org.slurmcompat.codecs.munge;

import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.digests.MD5Digest;
import org.bouncycastle.crypto.digests.RIPEMD160Digest;
import org.bouncycastle.crypto.digests.SHA1Digest;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.digests.SHA512Digest;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.params.KeyParameter;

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
    HMac hmac = new HMac(digest());
    hmac.init(new KeyParameter(key));
    for (byte[] part : parts) {
      hmac.update(part, 0, part.length);
    }
    byte[] mac = new byte[length];
    hmac.doFinal(mac, 0);
    return mac;
  }

  private Digest digest() {
    return switch (this) {
      case MD5 -> new MD5Digest();
      case SHA1 -> new SHA1Digest();
      case RIPEMD160 -> new RIPEMD160Digest();
      case SHA256 -> new SHA256Digest();
      case SHA512 -> new SHA512Digest();
    };
  }
}
