package org.slurmcompat.matrix.conf;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's short form for many hosts, such as {@code login,rack[1-2]n[01-16,20]}. */
public final class HostList {
  /** Twice the number of nodes that Slurm can manage. */
  public static final int MAX_HOSTS = 131_072;

  private static final int MAX_NAME = 255;
  private static final Pattern PIECE =
      Pattern.compile("(?<gap>[,\\s]++)|\\[(?<ranges>[^\\[\\]]*+)]|(?<text>[^\\[\\],\\s]++)");
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

  private HostList() {}

  /** Lists the hosts, in order. */
  public static List<String> expand(String list) {
    List<String> hosts = new ArrayList<>();
    List<String> stems = List.of();
    Matcher piece = PIECE.matcher(list);
    for (int at = 0; at < list.length(); at = piece.end()) {
      if (!piece.region(at, list.length()).lookingAt()) {
        throw new IllegalArgumentException("has unbalanced brackets");
      }
      if (piece.group("gap") != null) {
        hosts.addAll(stems);
        stems = List.of();
      } else {
        String ranges = piece.group("ranges");
        List<String> ends = ranges == null ? List.of(piece.group("text")) : numbers(ranges);
        stems = product(stems.isEmpty() ? List.of("") : stems, ends, hosts.size());
      }
    }
    hosts.addAll(stems);
    return hosts;
  }

  private static List<String> product(List<String> stems, List<String> ends, int before) {
    requireRoom(before + (long) stems.size() * ends.size());
    if (stems.get(0).length() + ends.get(0).length() > MAX_NAME) {
      throw new IllegalArgumentException(
          "has a name longer than %d characters".formatted(MAX_NAME));
    }
    return stems.stream().flatMap(stem -> ends.stream().map(stem::concat)).toList();
  }

  private static List<String> numbers(String ranges) {
    List<String> numbers = new ArrayList<>();
    for (String text : ranges.split(",", -1)) {
      Matcher range = RANGE.matcher(text.strip());
      if (!range.matches()) {
        throw new IllegalArgumentException("has a range that is not N or N-M");
      }
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      if (last < first) {
        throw new IllegalArgumentException("has a range that ends before it starts");
      }
      requireRoom(numbers.size() + (last - first + 1L));
      int width = range.group(1).length();
      for (int number = first; number <= last; number++) {
        String digits = Integer.toString(number);
        numbers.add("0".repeat(Math.max(0, width - digits.length())) + digits);
      }
    }
    return numbers;
  }

  static void requireRoom(long hosts) {
    if (hosts > MAX_HOSTS) {
      throw new IllegalArgumentException("names more than %d hosts".formatted(MAX_HOSTS));
    }
  }
}
