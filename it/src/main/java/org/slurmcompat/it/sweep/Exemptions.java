package org.slurmcompat.it.sweep;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.it.sweep.Judge.Trial;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;

/** The differences of it/sweeps/exemptions.txt that hold for one pair of releases. */
final class Exemptions {
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?<fact>\\S+(?: \\S+)+) {2,}(?<clients>[\\d.]+) on (?<clusters>[\\d.]+)"
              + "(?: (?<when>varies|mixed|resized))?(?: {2,}if (?<line>\\S+(?: \\S+)*))? {2,}# \\S.*");

  private record Entry(String fact, String when, Pattern line) {}

  private final List<Entry> entries = new ArrayList<>();

  Exemptions(Release client, Release cluster) {
    for (String text : DataFile.lines("exemptions.txt")) {
      Matcher entry = ENTRY.matcher(text);
      if (!entry.matches()) {
        throw new IllegalArgumentException(
            "an exemption needs one fact, its releases and its reason: " + text);
      }
      if (ReleaseSpan.parse(entry.group("clients")).contains(client)
          && ReleaseSpan.parse(entry.group("clusters")).contains(cluster)) {
        entries.add(
            new Entry(
                entry.group("fact"),
                requireNonNullElse(entry.group("when"), "always"),
                Pattern.compile(requireNonNullElse(entry.group("line"), ""))));
      }
    }
  }

  boolean covers(Difference difference, Line line, Trial trial) {
    return conditions(difference, line, trial).findAny().isPresent();
  }

  /** Whether it is covered only as a result that mixes the two releases. */
  boolean isMixture(Difference difference, Line line, Trial trial) {
    return conditions(difference, line, trial)
        .allMatch(when -> when.equals("mixed") || when.equals("resized"));
  }

  private Stream<String> conditions(Difference difference, Line line, Trial trial) {
    return entries.stream()
        .filter(entry -> entry.fact.equals(difference.kind()))
        .filter(entry -> entry.line.matcher(line.text()).find())
        .map(Entry::when)
        .filter(
            when ->
                switch (when) {
                  case "varies" -> difference.isOfValueAlone();
                  case "mixed" -> difference.isDisputed();
                  case "resized" -> difference.isDisputed() && trial.isResized();
                  default -> true;
                });
  }
}
