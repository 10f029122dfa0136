package org.slurmcompat.codecs.hash;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.bouncycastle.crypto.digests.Kangaroo;
import org.junit.jupiter.api.Test;

/** Bouncy Castle judges here, and real Slurm in every recording from 22.05 on. */
class KangarooTwelveTest {
  private final Random random = new Random(9861);

  @Test
  void agreesAtEveryLengthOfTwoBlocks() {
    IntStream.rangeClosed(0, 340).forEach(this::agreesAt);
  }

  /** From 256 leaves on, their count takes a second byte. */
  @Test
  void agreesAroundTheEndsOfChunks() {
    for (int chunks : new int[] {1, 2, 3, 6, 256, 257}) {
      IntStream.rangeClosed(-6, 2).forEach(more -> agreesAt(chunks * 8192 + more));
    }
  }

  @Test
  void agreesAtAnyLength() {
    random.ints(200, 0, 60_000).forEach(this::agreesAt);
  }

  private void agreesAt(int length) {
    byte[] input = new byte[length];
    byte[] customization = new byte[2];
    random.nextBytes(input);
    random.nextBytes(customization);

    KangarooTwelve ours = new KangarooTwelve();
    for (int at = 0; at < length; ) {
      int piece = Math.min(length - at, random.nextInt(random.nextBoolean() ? 20 : 20_000));
      ours.update(input, at, piece);
      at += piece;
    }

    Kangaroo.KangarooTwelve judge = new Kangaroo.KangarooTwelve();
    judge.init(new Kangaroo.KangarooParameters.Builder().setPersonalisation(customization).build());
    judge.update(input, 0, length);
    byte[] expected = new byte[32];
    judge.doFinal(expected, 0, expected.length);
    assertThat(ours.finish(customization)).as("%d bytes", length).isEqualTo(expected);
  }
}
