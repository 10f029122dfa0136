package org.slurmcompat.abi.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

/** The phrases that the formats share. */
public final class Wording {
  /** How many of a list are named, where the rest are counted. */
  static final int NAMED = 3;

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

  /** Such as "2 errors, 1 warning". The findings of one cause count once. */
  static String tally(Report report, List<Cause> causes) {
    List<String> parts = new ArrayList<>();
    for (Severity severity : Severity.values()) {
      long count = causes.stream().filter(cause -> cause.severity() == severity).count();
      if (count > 0) {
        parts.add(count + " " + lowerCase(severity) + (count == 1 ? "" : "s"));
      }
    }
    if (!report.waived().isEmpty()) {
      parts.add(report.waived().size() + " waived");
    }
    return parts.isEmpty() ? "no findings" : String.join(", ", parts);
  }

  /** What to do about the most serious causes, each with its place and its fault. */
  static List<String> remedies(List<Cause> causes) {
    return causes.stream()
        .filter(
            cause ->
                cause.severity() != Severity.NOTE && cause.severity() == causes.get(0).severity())
        .limit(NAMED)
        .map(cause -> "%s (%s: %s)".formatted(cause.remedy(), cause.place(), cause.message()))
        .toList();
  }

  /** A finding's message, which always names its key. */
  static String message(Finding finding) {
    boolean named =
        finding.message().toLowerCase(Locale.ROOT).contains(finding.key().toLowerCase(Locale.ROOT));
    return named ? finding.message() : finding.key() + ": " + finding.message();
  }

  /** Such as "a, b and 3 more". */
  static String some(List<String> names, int limit) {
    int more = names.size() - limit;
    return more > 0
        ? String.join(", ", names.subList(0, limit)) + " and " + more + " more"
        : String.join(", ", names);
  }

  /** Joins the sentences "NAME: text" that have the same text. */
  static List<String> merged(List<String> sentences) {
    Map<String, List<String>> names = new LinkedHashMap<>();
    for (String sentence : sentences) {
      int end = Math.max(0, sentence.indexOf(": "));
      names
          .computeIfAbsent(sentence.substring(end), unused -> new ArrayList<>())
          .add(sentence.substring(0, end));
    }
    return names.entrySet().stream().map(it -> some(it.getValue(), NAMED) + it.getKey()).toList();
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
