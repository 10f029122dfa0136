package org.slurmcompat.abi.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.slurmcompat.matrix.rules.Severity;

/** Markdown, for a job summary or a comment on a merge request. */
final class MarkdownReport {
  /** Comments and summaries have size limits; the other formats list everything. */
  private static final int FINDINGS_SHOWN = 50;

  private MarkdownReport() {}

  static void write(Report report, Writer out) throws IOException {
    List<Cause> causes = Cause.of(report);
    List<String> lines = new ArrayList<>();
    lines.add(
        "## "
            + (report.verdict().compatible() ? "Compatible" : "Incompatible")
            + ": "
            + text(report.title()));
    lines.add("");
    Wording.remedies(causes).forEach(r -> lines.addAll(List.of("**Remedy:** " + text(r), "")));
    lines.add("- Findings: " + Wording.tally(report, causes));
    Wording.facts(report).forEach((name, value) -> lines.add("- " + name + ": " + text(value)));
    report.grid().filter(Grid::isSubject).map(GridTable::markdown).ifPresent(lines::addAll);
    Section.of(causes).forEach(section -> addSection(section, lines));
    if (!report.waived().isEmpty()) {
      lines.addAll(List.of("", "### Waived", "", "| Rule | Subject | Reason |", "|---|---|---|"));
      report.waived().stream()
          .collect(
              groupingBy(
                  it -> List.of(it.finding().rule().id(), it.reason()),
                  LinkedHashMap::new,
                  toList()))
          .forEach(
              (shared, all) -> {
                List<String> places = all.stream().map(it -> Wording.place(it.finding())).toList();
                lines.add(row(shared.get(0), Wording.some(places, Wording.NAMED), shared.get(1)));
              });
    }
    if (!report.verdict().unseen().isEmpty()) {
      lines.addAll(List.of("", "### Not checked", ""));
      Wording.merged(report.verdict().unseen()).forEach(gap -> lines.add("- " + text(gap.strip())));
    }
    out.write(String.join("\n", lines) + "\n");
  }

  private static void addSection(Section section, List<String> lines) {
    int total = section.causes().size();
    lines.add("");
    lines.add(
        "### %s (%s, `%s`)"
            .formatted(
                text(section.rule().title()),
                Wording.lowerCase(section.severity()),
                section.rule().id()));
    lines.add("");
    if (section.severity() != Severity.NOTE) {
      String remedy = section.sharedRemedy().map(r -> " **Remedy:** " + text(r)).orElse("");
      lines.addAll(List.of(text(section.rule().consequence()) + remedy, ""));
    }
    lines.addAll(List.of("| Subject | Finding |", "|---|---|"));
    boolean ownRemedies = section.sharedRemedy().isEmpty();
    for (Cause cause : section.causes().subList(0, Math.min(total, FINDINGS_SHOWN))) {
      boolean hasChain = !cause.isSummary() && !cause.lead().chain().isEmpty();
      String via = hasChain ? " (via " + Wording.chain(cause.lead()) + ")" : "";
      String breaks =
          cause.breaks().isEmpty()
              ? ""
              : "; breaks " + Wording.some(cause.breaks(), FINDINGS_SHOWN);
      String remedy = ownRemedies ? ". " + cause.remedy() : "";
      String places =
          Cause.isOfLibrary(cause.lead())
              ? cause.place()
              : Wording.some(
                  cause.findings().stream().map(Wording::place).toList(), FINDINGS_SHOWN);
      lines.add(row(places, cause.message() + via + breaks + remedy));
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
