package org.slurmcompat.codecs.value;

import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.layout.Type;

/** The places of a sequence that are counted, but whose items are left off the wire. */
public final class Gaps {
  public static final Gaps NONE = new Gaps(new BitSet());

  private static final int BITS_PER_DIGIT = 4;

  private final BitSet places;

  private Gaps(BitSet places) {
    this.places = places;
  }

  /** Reads a decoded {@code Bitmap}, whose mask is a hexadecimal number. */
  public static Gaps of(@Nullable Object bitmap) {
    String mask = bitmap instanceof Struct fields ? fields.text("mask") : null;
    if (mask == null) {
      return NONE;
    }
    String digits = mask.startsWith("0x") ? mask.substring(2) : mask;
    if (digits.length() > Integer.MAX_VALUE / BITS_PER_DIGIT
        || !digits.chars().allMatch(HexFormat::isHexDigit)) {
      throw new MalformedMessage("a bitmap's mask is no hexadecimal number");
    }
    byte[] lowFirst = new byte[(digits.length() + 1) / 2];
    for (int i = 0; i < digits.length(); i++) {
      int digit = HexFormat.fromHexDigit(digits.charAt(digits.length() - 1 - i));
      lowFirst[i / 2] |= (byte) (digit << (i % 2 * BITS_PER_DIGIT));
    }
    return new Gaps(BitSet.valueOf(lowFirst));
  }

  /** The gaps of a sequence, from the record that holds it. */
  static Gaps in(Struct struct, Type.Counted sequence) {
    String bitmap = sequence.gaps();
    return bitmap == null ? NONE : of(struct.get(bitmap));
  }

  public boolean isEmpty() {
    return places.isEmpty();
  }

  /** How many of so many places have an item. */
  public long itemsAmong(long count) {
    return isEmpty() ? count : count - places.stream().filter(place -> place < count).count();
  }

  /** Visits the places in order: each run of items by its length, and each gap. */
  public void walk(long count, LongConsumer run, Runnable gap) {
    int next = 0;
    for (int place = places.nextSetBit(0);
        place >= 0 && place < count;
        place = places.nextSetBit(next)) {
      run.accept(place - next);
      gap.run();
      next = place + 1;
    }
    run.accept(count - next);
  }

  List<?> leftOutOf(List<?> items) {
    return isEmpty()
        ? items
        : IntStream.range(0, items.size())
            .filter(i -> !places.get(i))
            .mapToObj(items::get)
            .toList();
  }
}
