package org.slurmcompat.it.sweep;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line of it/sweeps/readings.txt: how a client reads some options, spelt out for a cluster. */
record Reading(String name, Pattern typed, String meant) {
  private static final Pattern ENTRY =
      Pattern.compile("(\\S+) {2,}(\\S+(?: \\S+)*) {2,}(\\S+(?: \\S+)*) {2,}# \\S.*");

  static List<Reading> all() {
    return DataFile.lines("readings.txt").stream().map(Reading::parse).toList();
  }

  static Reading named(String name) {
    return all().stream()
        .filter(reading -> reading.name.equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("readings.txt has no " + name));
  }

  private static Reading parse(String text) {
    Matcher entry = ENTRY.matcher(text);
    if (!entry.matches()) {
      throw new IllegalArgumentException(
          "a reading needs a name, a pattern, its replacement and a reason: " + text);
    }
    return new Reading(entry.group(1), Pattern.compile(entry.group(2)), entry.group(3));
  }

  /** Empty if the line does not have those options. */
  Optional<Line> spellOut(Line line) {
    Matcher options = typed.matcher(line.text());
    return options.find()
        ? Optional.of(Line.of(line.origin(), options.replaceFirst(meant)))
        : Optional.empty();
  }
}
