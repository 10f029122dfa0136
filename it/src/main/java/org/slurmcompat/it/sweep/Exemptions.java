package org.slurmcompat.it.sweep;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
              + "(?: (?<when>varies|mixed|resized|spread|as (?<reading>\\S+)))?"
              + "(?: {2,}if (?<line>\\S+(?: \\S+)*))? {2,}# \\S.*");

  private record Entry(String fact, String when, Pattern line, Optional<Reading> reading) {}

  private final List<Entry> entries = new ArrayList<>();

  private final Function<Line, Outcome> onCluster;

  /**
   * Reads those of a pair.
   *
   * @param onCluster runs a line with the cluster's own client
   */
  Exemptions(Release client, Release cluster, Function<Line, Outcome> onCluster) {
    this.onCluster = onCluster;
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
                Pattern.compile(requireNonNullElse(entry.group("line"), "")),
                Optional.ofNullable(entry.group("reading")).map(Reading::named)));
      }
    }
  }

  boolean covers(Difference difference, Line line, Trial trial) {
    return conditions(difference, line, trial).findAny().isPresent();
  }

  /** Whether it is covered only as a result that mixes the two releases. */
  boolean isMixture(Difference difference, Line line, Trial trial) {
    return conditions(difference, line, trial)
        .allMatch(when -> when.equals("mixed") || when.equals("resized") || when.startsWith("as "));
  }

  private Stream<String> conditions(Difference difference, Line line, Trial trial) {
    return entries.stream()
        .filter(entry -> entry.fact.equals(difference.kind()))
        .filter(entry -> entry.line.matcher(line.text()).find())
        .filter(entry -> entry.reading.map(each -> explains(each, difference, line)).orElse(true))
        .map(Entry::when)
        .filter(
            when ->
                switch (when) {
                  case "varies" -> difference.isOfValueAlone();
                  case "mixed" -> difference.isDisputed();
                  case "resized" -> difference.isDisputed() && trial.isResized();
                  case "spread" -> trial.hasOneTaskOnEachNode();
                  default -> true;
                });
  }

  /** Whether the cluster alone gives the gateway's value, once the line is spelt out. */
  private boolean explains(Reading reading, Difference difference, Line line) {
    return reading
        .spellOut(line)
        .map(onCluster)
        .filter(outcome -> difference.isJudgedBy(outcome) && difference.isAlsoIn(outcome))
        .isPresent();
  }
}
