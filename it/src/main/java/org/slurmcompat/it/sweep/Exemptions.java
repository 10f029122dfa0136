package org.slurmcompat.it.sweep;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;

/** The differences of it/sweeps/exemptions.txt: each one fact, its releases and its reason. */
final class Exemptions {
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?<fact>\\S+(?: \\S+)+) {2,}(?:varies|(?<clients>[\\d.]+) on (?<clusters>[\\d.]+)(?<mixed> mixed)?)"
              + "(?: {2,}if (?<line>\\S+(?: \\S+)*))? {2,}# \\S.*");

  /**
   * One exemption.
   *
   * @param varies from run to run, so that it may have any value, but must have one
   * @param mixed whether it holds only where the two releases alone differ in this fact
   */
  private record Entry(
      String fact, boolean varies, boolean mixed, ReleaseSpan clients, ReleaseSpan clusters, Pattern line) {}

  private final List<Entry> entries =
      DataFile.lines("exemptions.txt").stream().map(Exemptions::parse).toList();

  boolean covers(Difference difference, Line line, Release client, Release cluster) {
    return entries.stream()
        .anyMatch(
            entry ->
                entry.fact.equals(difference.kind())
                    && (!entry.varies || difference.isOfValueAlone())
                    && (!entry.mixed || difference.isDisputed())
                    && entry.clients.contains(client)
                    && entry.clusters.contains(cluster)
                    && entry.line.matcher(line.text()).find());
  }

  private static Entry parse(String text) {
    Matcher entry = ENTRY.matcher(text);
    if (!entry.matches()) {
      throw new IllegalArgumentException(
          "an exemption needs one fact, its releases and its reason: " + text);
    }
    return new Entry(
        entry.group("fact"),
        entry.group("clients") == null,
        entry.group("mixed") != null,
        ReleaseSpan.parse(requireNonNullElse(entry.group("clients"), "..")),
        ReleaseSpan.parse(requireNonNullElse(entry.group("clusters"), "..")),
        Pattern.compile(requireNonNullElse(entry.group("line"), "")));
  }
}
