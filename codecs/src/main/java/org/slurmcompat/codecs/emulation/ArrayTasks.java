package org.slurmcompat.codecs.emulation;

import java.util.BitSet;
import java.util.HexFormat;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.value.Struct;

/** The forms that a set of array task ids takes. */
final class ArrayTasks {
  /** Slurm's upper limit for MaxArraySize. */
  private static final int MAX_TASKS = 4_000_001;

  private static final Pattern RANGE =
      Pattern.compile("(\\d{1,7})(?:-(\\d{1,7})(?::([1-9]\\d{0,6}))?)?");
  private static final String HEX_PREFIX = "0x";
  private static final int BITS_PER_DIGIT = 4;

  private ArrayTasks() {}

  /** Reads the hexadecimal mask of a job listing. */
  static BitSet ofMask(@Nullable String mask) {
    BitSet tasks = new BitSet();
    if (mask != null) {
      for (int i = mask.length() - 1, first = 0; i >= HEX_PREFIX.length(); i--) {
        int digit = HexFormat.fromHexDigit(mask.charAt(i));
        for (int bit = 0; bit < BITS_PER_DIGIT; bit++, first++) {
          tasks.set(first, (digit >> bit & 1) != 0);
        }
      }
    }
    return tasks;
  }

  /** Reads ranges as users type them, such as {@code 1,4-10:2}; empty if they are not that. */
  static Optional<BitSet> ofRanges(String ranges) {
    BitSet tasks = new BitSet();
    for (String range : ranges.split(",", -1)) {
      Matcher parts = RANGE.matcher(range);
      if (!parts.matches()) {
        return Optional.empty();
      }
      int first = Integer.parseInt(parts.group(1));
      int last = parts.group(2) == null ? first : Integer.parseInt(parts.group(2));
      if (last < first || last >= MAX_TASKS) {
        return Optional.empty();
      }
      if (parts.group(3) == null) {
        tasks.set(first, last + 1);
      } else {
        int stride = Integer.parseInt(parts.group(3));
        IntStream.iterate(first, task -> task <= last, task -> task + stride).forEach(tasks::set);
      }
    }
    return Optional.of(tasks);
  }

  static String toRanges(BitSet tasks) {
    StringJoiner ranges = new StringJoiner(",");
    int first = tasks.nextSetBit(0);
    while (first >= 0) {
      int last = tasks.nextClearBit(first) - 1;
      ranges.add(first == last ? Integer.toString(first) : first + "-" + last);
      first = tasks.nextSetBit(last + 1);
    }
    return ranges.toString();
  }

  /** As the record Bitmap, which is null for no tasks. */
  static Struct toBitmap(BitSet tasks) {
    if (tasks.isEmpty()) {
      return new Struct();
    }
    int digits = (tasks.length() + BITS_PER_DIGIT - 1) / BITS_PER_DIGIT;
    StringBuilder mask = new StringBuilder(HEX_PREFIX);
    for (int i = digits - 1; i >= 0; i--) {
      int digit = 0;
      for (int bit = 0; bit < BITS_PER_DIGIT; bit++) {
        digit |= tasks.get(i * BITS_PER_DIGIT + bit) ? 1 << bit : 0;
      }
      mask.append(Character.forDigit(digit, 16));
    }
    return new Struct().set("size", (long) digits * BITS_PER_DIGIT).set("mask", mask.toString());
  }
}
