package org.slurmcompat.abi.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

/** The phrases that the formats share. */
public final class Wording {
  private static final int LEADING_REMEDIES = 3;

  private Wording() {}

  /** Spells out what a terminal would obey or a reader could not see, such as escapes in a name. */
  public static String visible(String text) {
    StringBuilder shown = new StringBuilder();
    text.codePoints()
        .forEach(
            point -> {
              switch (Character.getType(point)) {
                case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.UNASSIGNED,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR ->
                    shown.append("\\u%04x".formatted(point));
                default -> shown.appendCodePoint(point);
              }
            });
    return shown.toString();
  }

  static String verdict(Report report) {
    return report.verdict().compatible() ? "compatible" : "incompatible";
  }

  static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static long count(Report report, Severity severity) {
    return report.verdict().findings().stream().filter(f -> f.severity() == severity).count();
  }

  /** Such as "2 errors, 1 warning". */
  static String tally(Report report) {
    List<String> parts = new ArrayList<>();
    for (Severity severity : Severity.values()) {
      long count = count(report, severity);
      if (count > 0) {
        parts.add(count + " " + lowerCase(severity) + (count == 1 ? "" : "s"));
      }
    }
    if (!report.waived().isEmpty()) {
      parts.add(report.waived().size() + " waived");
    }
    return parts.isEmpty() ? "no findings" : String.join(", ", parts);
  }

  /**
   * The first remedies of the worst findings, which a report leads with. Several say whom each is
   * for.
   */
  static List<String> remedies(Report report) {
    Severity worst = report.verdict().compatible() ? Severity.WARNING : Severity.ERROR;
    Map<String, Set<String>> subjects = new LinkedHashMap<>();
    for (Finding finding : report.verdict().findings()) {
      if (finding.severity() == worst) {
        subjects
            .computeIfAbsent(finding.remedy(), unused -> new LinkedHashSet<>())
            .add(place(finding));
      }
    }
    return subjects.entrySet().stream()
        .limit(LEADING_REMEDIES)
        .map(each -> each.getKey() + (subjects.size() == 1 ? "" : " " + forWhom(each.getValue())))
        .toList();
  }

  private static String forWhom(Set<String> subjects) {
    int more = subjects.size() - 1;
    return "(for " + subjects.iterator().next() + (more == 0 ? "" : " and " + more + " more") + ")";
  }

  /** The summary for people: "brokenTypes" becomes "Broken types". */
  static Map<String, String> facts(Report report) {
    Map<String, String> facts = new LinkedHashMap<>();
    report
        .summary()
        .forEach(
            (name, value) -> {
              String words = name.replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
              facts.put(
                  Character.toUpperCase(words.charAt(0)) + words.substring(1), value.toString());
            });
    return facts;
  }

  static String place(Finding finding) {
    return finding.subject() + (finding.line().isPresent() ? ":" + finding.line().getAsInt() : "");
  }

  static String chain(Finding finding) {
    return String.join(" -> ", finding.chain());
  }
}
