package org.slurmcompat.abi.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

/** Terminal text: the verdict, then each cause with what to do, most serious first. */
final class TextReport {
  /** A report names fewer examples of each cause until it fits in this many lines, if it can. */
  private static final int LINES = 60;

  private static final List<Integer> EXAMPLES = List.of(10, 3, 0);

  /** Of causes under one rule, of notes, and of gaps, even the shortest report lists this many. */
  private static final int LISTED = 10;

  /** After this many lines the first has scrolled away, so the verdict is repeated. */
  private static final int SCREEN_LINES = 24;

  private final List<String> lines = new ArrayList<>();
  private final boolean detail;
  private final int examples;
  private boolean shortened;

  private TextReport(Report report, List<Cause> causes, boolean detail, int examples) {
    this.detail = detail;
    this.examples = examples;
    String verdict =
        "%s: %s (%s)"
            .formatted(
                Wording.verdict(report).toUpperCase(Locale.ROOT),
                report.title(),
                Wording.tally(report, causes));
    lines.add(verdict);
    report.grid().filter(Grid::isSubject).map(GridTable::text).ifPresent(lines::addAll);
    Section.of(causes).forEach(this::addSection);
    addWaived(report.waived());
    addGaps(report.verdict().unseen());
    if (!report.summary().isEmpty()) {
      lines.add("");
      Wording.facts(report).forEach((name, value) -> lines.add(name + ": " + value));
    }
    if (shortened || lines.size() > SCREEN_LINES) {
      lines.add("");
      if (shortened) {
        lines.add("--detail lists all that this report only counts; so do JSON and SARIF.");
      }
      lines.add(verdict);
    }
  }

  static void write(Report report, boolean detail, Writer out) throws IOException {
    List<Cause> causes = Cause.of(report);
    boolean several = causes.stream().filter(it -> it.severity() != Severity.NOTE).count() > 1;
    List<String> lines = List.of();
    for (int examples : detail ? List.of(Integer.MAX_VALUE) : EXAMPLES) {
      lines = new TextReport(report, causes, detail, examples).lines;
      // Many examples of one cause must not push the next off the first screen.
      boolean crowded = examples > Wording.NAMED && several && lines.size() > SCREEN_LINES;
      if (lines.size() <= LINES && !crowded) {
        break;
      }
    }
    for (String line : lines) {
      out.write(Wording.visible(line) + "\n");
    }
  }

  private void addSection(Section section) {
    boolean notes = section.severity() == Severity.NOTE;
    Finding first = section.causes().get(0).lead();
    if (notes && examples == 0 && Cause.isOfLibrary(first)) {
      shortened = true;
      return;
    }
    boolean limited = !detail && (notes || (examples == 0 && !first.cause().isEmpty()));
    List<Cause> shown = section.causes().stream().limit(limited ? LISTED : Long.MAX_VALUE).toList();
    lines.add("");
    lines.add(
        "%s: %s [%s]"
            .formatted(
                Wording.lowerCase(section.severity()),
                section.rule().title(),
                section.rule().id()));
    shown.stream()
        .collect(groupingBy(Cause::remedy, LinkedHashMap::new, toList()))
        .forEach(
            (remedy, causes) -> {
              causes.forEach(this::addCause);
              if (!notes && section.sharedRemedy().isEmpty()) {
                lines.add("  Remedy: " + remedy);
              }
            });
    addRest("  ", section.causes().size() - shown.size());
    if (!notes) {
      section.sharedRemedy().ifPresent(remedy -> lines.add("  Remedy: " + remedy));
      lines.add("  Effect: " + section.rule().consequence());
    }
  }

  private void addCause(Cause cause) {
    lines.add("  - " + cause.place() + ": " + cause.message());
    if (!cause.isSummary()) {
      addChain(cause.lead(), "    ");
    }
    if (!cause.breaks().isEmpty()) {
      lines.add("    breaks " + some(cause.breaks(), Math.max(examples, Wording.NAMED)));
    }
    List<Finding> others = cause.others();
    if (examples == 0 && !others.isEmpty()) {
      shortened = true;
      if (!Cause.isOfLibrary(cause.lead())) {
        lines.add(
            "    and so for " + some(others.stream().map(Wording::place).toList(), Wording.NAMED));
      }
      return;
    }
    for (Finding other : others.subList(0, Math.min(examples, others.size()))) {
      boolean same = other.message().equals(cause.lead().message()) && !Cause.isOfLibrary(other);
      String rule = other.rule().equals(cause.rule()) ? "" : " [" + other.rule().id() + "]";
      lines.add(
          same
              ? "    and so for " + Wording.place(other)
              : "    " + Wording.place(other) + ": " + Wording.message(other) + rule);
      if (detail || !same || other.chain().size() > 2) {
        addChain(other, "      ");
      }
    }
    addRest("    ", others.size() - Math.min(examples, others.size()));
  }

  private void addChain(Finding finding, String indent) {
    List<String> chain = finding.chain();
    boolean told =
        chain.size() == 2
            && chain.get(0).equals(finding.subject())
            && finding.message().contains(chain.get(1));
    if (!chain.isEmpty() && (detail || !told)) {
      lines.add(indent + "via " + Wording.chain(finding));
    }
  }

  private void addWaived(List<Report.Waived> waived) {
    if (!waived.isEmpty()) {
      lines.addAll(List.of("", "Waived"));
    }
    waived.stream()
        .collect(groupingBy(Report.Waived::reason, LinkedHashMap::new, toList()))
        .forEach(
            (reason, all) -> {
              List<String> names =
                  all.stream()
                      .map(
                          it ->
                              "%s [%s]"
                                  .formatted(Wording.place(it.finding()), it.finding().rule().id()))
                      .toList();
              for (String name : detail ? names : List.of(some(names, 1))) {
                lines.add("  - " + name + ": " + reason);
              }
            });
  }

  private void addGaps(List<String> unseen) {
    List<String> gaps = detail ? unseen : Wording.merged(unseen);
    List<String> shown = detail || gaps.size() <= LISTED ? gaps : gaps.subList(0, LISTED);
    if (!gaps.isEmpty()) {
      lines.addAll(List.of("", "Not checked"));
    }
    shown.forEach(gap -> lines.add("  - " + gap));
    addRest("  ", gaps.size() - shown.size());
  }

  private void addRest(String indent, int count) {
    if (count > 0) {
      shortened = true;
      lines.add(indent + "and " + count + " more");
    }
  }

  private String some(List<String> names, int limit) {
    shortened |= names.size() > limit;
    return Wording.some(names, limit);
  }
}
