package org.slurmcompat.abi.report;

import static org.slurmcompat.abi.report.Wording.visible;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.Writer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

/** One page with no script and nothing to fetch. The template escapes every value. */
final class HtmlReport {
  private static final String TEMPLATE = "org/slurmcompat/abi/report/report.html";

  /** Longer groups start folded, so that the page shows every rule at a glance. */
  private static final int OPEN_FINDINGS = 12;

  private HtmlReport() {}

  static void write(Report report, Writer out) {
    List<Cause> causes = Cause.of(report);
    Map<String, Object> page = new HashMap<>();
    page.put("title", visible(report.title()));
    page.put("verdict", Wording.verdict(report));
    page.put("tally", Wording.tally(report, causes));
    page.put("remedies", Wording.remedies(causes).stream().map(Wording::visible).toList());
    page.put(
        "facts",
        Wording.facts(report).entrySet().stream()
            .map(fact -> Map.of("name", fact.getKey(), "value", visible(fact.getValue())))
            .toList());
    page.put("hasFindings", !report.verdict().findings().isEmpty());
    page.put("groups", Section.of(causes).stream().map(HtmlReport::group).toList());
    page.put("hasWaived", !report.waived().isEmpty());
    page.put("waived", report.waived().stream().map(HtmlReport::waived).toList());
    page.put("hasUnseen", !report.verdict().unseen().isEmpty());
    page.put("unseen", report.verdict().unseen().stream().map(Wording::visible).toList());
    report.grid().ifPresent(grid -> page.put("grid", grid(grid)));
    new DefaultMustacheFactory().compile(TEMPLATE).execute(out, page);
  }

  private static Map<String, Object> group(Section group) {
    boolean ownRemedies = group.sharedRemedy().isEmpty();
    return Map.of(
        "id", group.rule().id(),
        "heading", group.rule().title(),
        "severity", Wording.lowerCase(group.severity()),
        "count", group.causes().size(),
        "open", group.severity() != Severity.NOTE && group.causes().size() <= OPEN_FINDINGS,
        "consequence", group.rule().consequence(),
        "source", group.rule().source(),
        "remedy", visible(group.sharedRemedy().orElse("")),
        "findings", group.causes().stream().map(it -> cause(it, ownRemedies)).toList());
  }

  private static Map<String, Object> cause(Cause cause, boolean ownRemedy) {
    return Map.of(
        "subject", visible(cause.place()),
        "message", visible(cause.message()),
        "chain", cause.isSummary() ? "" : chain(cause.lead()),
        "breaks", visible(String.join(", ", cause.breaks())),
        "ownRemedy", ownRemedy ? visible(cause.remedy()) : "",
        "hasOthers", !cause.others().isEmpty(),
        "otherCount", cause.others().size(),
        "others", cause.others().stream().map(HtmlReport::other).toList());
  }

  private static Map<String, Object> other(Finding finding) {
    return Map.of(
        "subject", visible(Wording.place(finding)),
        "message", visible(Wording.message(finding)),
        "chain", chain(finding));
  }

  private static String chain(Finding finding) {
    return visible(String.join(" → ", finding.chain()));
  }

  private static Map<String, Object> waived(Report.Waived waived) {
    return Map.of(
        "id", waived.finding().rule().id(),
        "subject", visible(Wording.place(waived.finding())),
        "reason", visible(waived.reason()));
  }

  private static Map<String, Object> grid(Grid grid) {
    return Map.of(
        "releases", List.of(Release.values()),
        "anyMarked", grid.cells().stream().anyMatch(Grid.Cell::marked),
        "rows", Arrays.stream(Release.values()).map(client -> row(grid, client)).toList());
  }

  private static Map<String, Object> row(Grid grid, Release client) {
    return Map.of(
        "client",
        client,
        "cells",
        grid.cells().stream()
            .filter(cell -> cell.client() == client)
            .map(
                cell ->
                    Map.<String, Object>of(
                        "controller", cell.controller(),
                        "state", Wording.lowerCase(cell.state()),
                        "marked", cell.marked()))
            .toList());
  }
}
