package org.slurmcompat.abi.report;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

/** Markdown, for a job summary or a comment on a merge request. */
final class MarkdownReport {
  /** Comments and summaries have size limits; the other formats list everything. */
  private static final int FINDINGS_SHOWN = 50;

  private MarkdownReport() {}

  static void write(Report report, Writer out) throws IOException {
    List<String> lines = new ArrayList<>();
    lines.add(
        "## "
            + (report.verdict().compatible() ? "Compatible" : "Incompatible")
            + ": "
            + text(report.title()));
    lines.add("");
    Wording.remedies(report).forEach(r -> lines.addAll(List.of("**Remedy:** " + text(r), "")));
    lines.add("- Findings: " + Wording.tally(report));
    Wording.facts(report).forEach((name, value) -> lines.add("- " + name + ": " + text(value)));
    report.grid().filter(Grid::isSubject).map(GridTable::markdown).ifPresent(lines::addAll);
    Group.of(report).forEach(group -> addGroup(group, lines));
    if (!report.waived().isEmpty()) {
      lines.addAll(List.of("", "### Waived", "", "| Rule | Subject | Reason |", "|---|---|---|"));
      for (Report.Waived waived : report.waived()) {
        lines.add(
            row(waived.finding().rule().id(), Wording.place(waived.finding()), waived.reason()));
      }
    }
    if (!report.verdict().unseen().isEmpty()) {
      lines.addAll(List.of("", "### Not checked", ""));
      report.verdict().unseen().forEach(gap -> lines.add("- " + text(gap.strip())));
    }
    out.write(String.join("\n", lines) + "\n");
  }

  private static void addGroup(Group group, List<String> lines) {
    int total = group.findings().size();
    lines.add("");
    lines.add(
        "### %s (%s, `%s`)"
            .formatted(
                text(group.rule().title()),
                Wording.lowerCase(group.severity()),
                group.rule().id()));
    lines.add("");
    if (group.severity() != Severity.NOTE) {
      String remedy = group.sharedRemedy().map(r -> " **Remedy:** " + text(r)).orElse("");
      lines.addAll(List.of(text(group.rule().consequence()) + remedy, ""));
    }
    lines.addAll(List.of("| Subject | Finding |", "|---|---|"));
    boolean ownRemedies = group.sharedRemedy().isEmpty();
    for (Finding finding : group.findings().subList(0, Math.min(total, FINDINGS_SHOWN))) {
      String via = finding.chain().isEmpty() ? "" : " (via " + Wording.chain(finding) + ")";
      String remedy = ownRemedies ? ". " + finding.remedy() : "";
      lines.add(row(Wording.place(finding), finding.message() + via + remedy));
    }
    if (total > FINDINGS_SHOWN) {
      lines.addAll(
          List.of(
              "",
              "And " + (total - FINDINGS_SHOWN) + " more, which the JSON and HTML reports list."));
    }
  }

  private static String row(String... cells) {
    StringBuilder row = new StringBuilder("|");
    for (String cell : cells) {
      row.append(' ').append(text(cell)).append(" |");
    }
    return row.toString();
  }

  /** Escapes markup, and what would turn a name into a link or a list. */
  private static String text(String raw) {
    return Wording.visible(raw)
        .replaceAll("[\\\\`*_\\[\\]|#!~$@]|:(?=//)|(?<=www)\\.|^[-+]", "\\\\$0")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }
}
