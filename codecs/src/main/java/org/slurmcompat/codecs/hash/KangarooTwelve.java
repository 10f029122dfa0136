package org.slurmcompat.codecs.hash;

/**
 * KT128 of RFC 9861, with 32 bytes of output. Users wait for the hash of a long listing, and Bouncy
 * Castle's, against which this one is tested, takes longer.
 */
public final class KangarooTwelve {
  private static final int CHUNK_BYTES = 8192;
  private static final int DOMAIN_OF_ONE_CHUNK = 0x07;
  private static final int DOMAIN_OF_LEAF = 0x0b;
  private static final int DOMAIN_OF_TREE = 0x06;
  private static final byte[] BEFORE_LEAVES = {3, 0, 0, 0, 0, 0, 0, 0};
  private static final byte[] AFTER_LEAVES = {-1, -1};

  /** Takes the first chunk, and then the hash of each further one. */
  private final TurboShake root = new TurboShake();

  private final TurboShake leaf = new TurboShake();
  private long leaves;
  private int room = CHUNK_BYTES;

  public void update(byte[] bytes, int offset, int length) {
    for (int at = offset, end = offset + length; at < end; ) {
      if (room == 0) {
        root.absorb(leaves++ == 0 ? BEFORE_LEAVES : leaf.squeeze(DOMAIN_OF_LEAF));
        room = CHUNK_BYTES;
      }
      int count = Math.min(room, end - at);
      (leaves == 0 ? root : leaf).absorb(bytes, at, at + count);
      at += count;
      room -= count;
    }
  }

  /** Call it once, after the whole input. */
  public byte[] finish(byte[] customization) {
    update(customization, 0, customization.length);
    byte[] length = encoded(customization.length);
    update(length, 0, length.length);
    if (leaves == 0) {
      return root.squeeze(DOMAIN_OF_ONE_CHUNK);
    }
    root.absorb(leaf.squeeze(DOMAIN_OF_LEAF));
    root.absorb(encoded(leaves));
    root.absorb(AFTER_LEAVES);
    return root.squeeze(DOMAIN_OF_TREE);
  }

  /** A number in as few big-endian bytes as hold it, and then the count of those. */
  private static byte[] encoded(long number) {
    int count = Long.BYTES - Long.numberOfLeadingZeros(number) / Byte.SIZE;
    byte[] bytes = new byte[count + 1];
    for (int i = 0; i < count; i++) {
      bytes[i] = (byte) (number >>> ((count - 1 - i) * Byte.SIZE));
    }
    bytes[count] = (byte) count;
    return bytes;
  }
}
