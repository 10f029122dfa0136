package org.slurmcompat.matrix.conf;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * One {@code Key=value} of slurm.conf.
 *
 * @param key as the file spells it
 * @param attributes the rest of a line that describes a node or a partition
 */
public record Entry(String key, String value, Place place, List<Entry> attributes) {
  public Entry {
    attributes = List.copyOf(attributes);
  }

  public boolean is(String name) {
    return key.equalsIgnoreCase(name);
  }

  public Optional<Entry> attribute(String name) {
    return attributes.stream().filter(entry -> entry.is(name)).reduce((first, last) -> last);
  }

  /** The value as a comma-separated list. */
  public List<String> items() {
    return Arrays.stream(value.split(","))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  /** The value as a whole number from 0 to {@code max}. */
  public int number(int max) {
    if (!value.matches("\\d{1,9}") || Integer.parseInt(value) > max) {
      throw problem("is not a number from 0 to " + max);
    }
    return Integer.parseInt(value);
  }

  /** The one-line error for a value that cannot be used. */
  IllegalArgumentException problem(String predicate) {
    return place.problem("%s=%s %s".formatted(key, ConfReader.excerpt(value), predicate));
  }
}
