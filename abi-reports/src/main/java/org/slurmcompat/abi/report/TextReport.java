package org.slurmcompat.abi.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

/** Terminal text: the verdict and the remedy first, then the findings by rule. */
final class TextReport {
  private static final int NOTES_SHOWN = 10;

  /** After this many lines the first has scrolled away, so the verdict is repeated. */
  private static final int SCREEN_LINES = 24;

  private TextReport() {}

  static void write(Report report, Writer out) throws IOException {
    String verdict =
        "%s: %s (%s)"
            .formatted(
                Wording.verdict(report).toUpperCase(Locale.ROOT),
                report.title(),
                Wording.tally(report));
    List<String> lines = new ArrayList<>(List.of(verdict));
    List<String> leading = Wording.remedies(report);
    leading.forEach(remedy -> lines.add("Remedy: " + remedy));
    if (!report.summary().isEmpty()) {
      lines.add("");
      Wording.facts(report).forEach((name, value) -> lines.add(name + ": " + value));
    }
    report.grid().filter(Grid::isSubject).map(GridTable::text).ifPresent(lines::addAll);
    List<Group> groups = Group.of(report);
    groups.forEach(group -> addGroup(group, groups.size() == 1 && !leading.isEmpty(), lines));
    if (!report.waived().isEmpty()) {
      lines.addAll(List.of("", "Waived"));
      for (Report.Waived waived : report.waived()) {
        Finding finding = waived.finding();
        lines.add(
            "  - %s [%s]: %s"
                .formatted(Wording.place(finding), finding.rule().id(), waived.reason()));
      }
    }
    if (!report.verdict().unseen().isEmpty()) {
      lines.addAll(List.of("", "Not checked"));
      report.verdict().unseen().forEach(gap -> lines.add("  - " + gap));
    }
    if (lines.size() > SCREEN_LINES) {
      lines.addAll(List.of("", verdict));
    }
    for (String line : lines) {
      out.write(Wording.visible(line) + "\n");
    }
  }

  private static void addFinding(Finding finding, List<String> lines) {
    lines.add("  - " + Wording.place(finding) + ": " + finding.message());
    if (!finding.chain().isEmpty()) {
      lines.add("    via " + Wording.chain(finding));
    }
  }

  private static void addGroup(Group group, boolean remedyGiven, List<String> lines) {
    boolean notes = group.severity() == Severity.NOTE;
    int total = group.findings().size();
    int shown = notes ? Math.min(total, NOTES_SHOWN) : total;
    boolean ownRemedies = !notes && group.sharedRemedy().isEmpty();
    lines.add("");
    lines.add(
        "%s: %s [%s]"
            .formatted(
                Wording.lowerCase(group.severity()), group.rule().title(), group.rule().id()));
    Map<String, List<Finding>> byRemedy =
        group.findings().subList(0, shown).stream()
            .collect(groupingBy(Finding::remedy, LinkedHashMap::new, toList()));
    byRemedy.forEach(
        (remedy, findings) -> {
          findings.forEach(finding -> addFinding(finding, lines));
          if (ownRemedies) {
            lines.add("  Remedy: " + remedy);
          }
        });
    if (shown < total) {
      lines.add("  and " + (total - shown) + " more, which --format json or html lists");
    }
    if (!notes) {
      lines.add("  Effect: " + group.rule().consequence());
      group
          .sharedRemedy()
          .filter(unused -> !remedyGiven)
          .ifPresent(r -> lines.add("  Remedy: " + r));
    }
  }
}
