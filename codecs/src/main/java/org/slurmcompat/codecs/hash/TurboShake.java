package org.slurmcompat.codecs.hash;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** TurboSHAKE128 of RFC 9861, with 32 bytes of output. */
final class TurboShake {
  static final int OUTPUT_BYTES = 32;

  private static final int BLOCK_BYTES = 168;
  private static final VarHandle LANE =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final long[] lanes = new long[Keccak.LANES];
  private int filled;

  void absorb(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end) {
      int wholeLanes =
          filled % Long.BYTES == 0 ? Math.min(end - at, BLOCK_BYTES - filled) / Long.BYTES : 0;
      if (wholeLanes == 0) {
        mixIn(filled++, bytes[at++]);
      } else {
        mixInLanes(bytes, at, wholeLanes);
        at += wholeLanes * Long.BYTES;
        filled += wholeLanes * Long.BYTES;
      }
      if (filled == BLOCK_BYTES) {
        Keccak.permute(lanes);
        filled = 0;
      }
    }
  }

  void absorb(byte[] bytes) {
    absorb(bytes, 0, bytes.length);
  }

  /** Gives the hash of all that was absorbed, and starts afresh. */
  byte[] squeeze(int domain) {
    mixIn(filled, domain);
    mixIn(BLOCK_BYTES - 1, 0x80);
    Keccak.permute(lanes);
    byte[] output = new byte[OUTPUT_BYTES];
    for (int lane = 0; lane < OUTPUT_BYTES / Long.BYTES; lane++) {
      LANE.set(output, lane * Long.BYTES, lanes[lane]);
    }
    Arrays.fill(lanes, 0);
    filled = 0;
    return output;
  }

  private void mixIn(int position, int oneByte) {
    lanes[position / Long.BYTES] ^= (oneByte & 0xffL) << (position % Long.BYTES * Byte.SIZE);
  }

  private void mixInLanes(byte[] bytes, int start, int count) {
    int first = filled / Long.BYTES;
    for (int i = 0; i < count; i++) {
      lanes[first + i] ^= (long) LANE.get(bytes, start + i * Long.BYTES);
    }
  }
}
