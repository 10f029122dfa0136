package org.slurmcompat.matrix.conf;

import java.math.BigInteger;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers and times, in the spellings that Slurm's files allow. */
final class Numbers {
  private static final Pattern WHOLE =
      Pattern.compile(
          "(?i)\\s*+\\+?(?:0x(?<hex>\\p{XDigit}{1,30})|(?<octal>0[0-7]{0,30})|(?<decimal>[1-9]\\d{0,30}))?(?<kilo>k?)");
  private static final Pattern TIME =
      Pattern.compile("\\d++(?::\\d++){0,2}|\\d++-\\d++(?::\\d++){0,2}|\\d++-|-\\d++");
  private static final Pattern COUNT = Pattern.compile("(?i)\\+?(\\d{0,18})(?:([kmgtp])(i?b)?)?");
  private static final Pattern LEADING = Pattern.compile("\\s*+\\+?(\\d{1,18})");

  private Numbers() {}

  static boolean isUnlimited(String text) {
    return text.equalsIgnoreCase("UNLIMITED") || text.equalsIgnoreCase("INFINITE");
  }

  /** An unsigned number of so many bits. From 32 bits on, a k may follow it. */
  static Optional<BigInteger> unsigned(String text, int bits) {
    if (isUnlimited(text)) {
      return Optional.of(BigInteger.TWO.pow(bits).subtract(BigInteger.ONE));
    }
    Matcher whole = WHOLE.matcher(text);
    if (!whole.matches() || (bits < 32 && !whole.group("kilo").isEmpty())) {
      return Optional.empty();
    }
    BigInteger number = BigInteger.ZERO;
    if (whole.group("hex") != null) {
      number = new BigInteger(whole.group("hex"), 16);
    } else if (whole.group("octal") != null) {
      number = new BigInteger(whole.group("octal"), 8);
    } else if (whole.group("decimal") != null) {
      number = new BigInteger(whole.group("decimal"));
    }
    return Optional.of(number.shiftLeft(whole.group("kilo").isEmpty() ? 0 : 10))
        .filter(it -> it.bitLength() <= bits);
  }

  /** The same for at most 32 bits. */
  static Optional<Long> of(Optional<Entry> entry, int bits) {
    return entry.flatMap(it -> unsigned(it.value(), bits)).map(BigInteger::longValue);
  }

  /** The digits that a text starts with, or else 0. */
  static long leading(String text) {
    Matcher digits = LEADING.matcher(text);
    return digits.lookingAt() ? Long.parseLong(digits.group(1)) : 0;
  }

  /** Minutes, m:s, h:m:s, d-h, d-h:m or d-h:m:s. */
  static boolean isTime(String text) {
    return isUnlimited(text) || TIME.matcher(text).matches();
  }

  static boolean isZeroTime(String text) {
    return text.matches("[0:-]++");
  }

  /** A count of a generic resource, such as 4, 10G or 2kb. */
  static OptionalLong count(String text) {
    Matcher count = COUNT.matcher(text);
    if (!count.matches()) {
      return OptionalLong.empty();
    }
    long value = leading(count.group(1));
    if (count.group(2) != null) {
      int power = "kmgtp".indexOf(Character.toLowerCase(count.group(2).charAt(0))) + 1;
      value *= (long) Math.pow("b".equalsIgnoreCase(count.group(3)) ? 1000 : 1024, power);
    }
    return OptionalLong.of(value);
  }
}
