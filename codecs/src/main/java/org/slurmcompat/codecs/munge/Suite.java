package org.slurmcompat.codecs.munge;

/** The algorithms of one credential. */
public record Suite(MungeCipher cipher, MungeMac mac, MungeZip zip) {
  /** What munged uses unless asked otherwise. */
  public static final Suite DEFAULT = new Suite(MungeCipher.AES128, MungeMac.SHA256, MungeZip.NONE);

  /** The cipher's key is cut from a MAC, so MUNGE refuses AES-256 with the shorter ones. */
  public boolean isUsable() {
    return mac.length >= cipher.keyLength;
  }
}
