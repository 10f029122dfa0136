package org.slurmcompat.codecs.munge;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import org.slurmcompat.codecs.KeyFile;

/** The two subkeys that MUNGE derives from munge.key. They never leave this package. */
public final class MungeKey {
  private static final int MIN_BYTES = 32;

  final byte[] cipherSubkey;
  final byte[] macSubkey;

  private MungeKey(byte[] secret) {
    cipherSubkey = subkey(secret, '1');
    macSubkey = subkey(secret, '2');
  }

  /** The exception's message is one line that names the file and the cause. */
  public static MungeKey load(Path file) throws IOException {
    return new MungeKey(KeyFile.read("the MUNGE key", file, MIN_BYTES));
  }

  /** The key whose file holds these bytes. */
  public static MungeKey of(byte[] secret) {
    if (secret.length < MIN_BYTES) {
      throw new IllegalArgumentException("a MUNGE key has at least %d bytes".formatted(MIN_BYTES));
    }
    return new MungeKey(secret);
  }

  private static byte[] subkey(byte[] secret, char suffix) {
    try {
      MessageDigest sha1 = MessageDigest.getInstance("SHA-1");
      sha1.update(secret);
      sha1.update((byte) suffix);
      return sha1.digest();
    } catch (GeneralSecurityException e) {
      throw Algorithms.lacking("SHA-1", e);
    }
  }
}
