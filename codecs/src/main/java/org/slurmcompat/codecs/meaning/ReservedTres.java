package org.slurmcompat.codecs.meaning;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/**
 * One item of a reservation's {@code TRES=} that controllers before 23.11 have a field for.
 *
 * @param name empty for cpu and node
 * @param amount as typed; a burst buffer's has a unit
 */
record ReservedTres(String type, String name, String amount) {
  private static final Pattern COUNTED = Pattern.compile("(?i)(cpu|node)()[=:](\\d{1,9})");
  private static final Pattern NAMED =
      Pattern.compile("(?i)(license|bb)/([^=:]+)(?:[=:](\\d\\w*))?");

  /** Refuses any other item. */
  static List<ReservedTres> parse(@Nullable String tres, Direction direction) {
    return Stream.ofNullable(tres)
        .flatMap(text -> Stream.of(text.split(",")))
        .filter(item -> !item.isEmpty())
        .map(item -> parseItem(item, direction))
        .toList();
  }

  private static ReservedTres parseItem(String item, Direction direction) {
    Matcher parts =
        Stream.of(COUNTED.matcher(item), NAMED.matcher(item))
            .filter(Matcher::matches)
            .findFirst()
            .orElseThrow(
                () ->
                    direction.lacking(
                        "TRES other than cpu=N, node=N, license/NAME=N and bb/NAME=SIZE",
                        release -> release.isAtLeast(Release.V23_11)));
    return new ReservedTres(
        parts.group(1).toLowerCase(Locale.ROOT),
        parts.group(2),
        Objects.requireNonNullElse(parts.group(3), "1"));
  }

  long count() {
    return Long.parseLong(amount);
  }
}
