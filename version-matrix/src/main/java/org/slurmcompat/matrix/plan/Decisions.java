package org.slurmcompat.matrix.plan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.plan.Plan.Item;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

/** What the check still objects to after a migration. Each is marked once, at its first stop. */
final class Decisions {
  static final String MARK = "DECIDE";

  private final Drafts drafts;
  private final Set<List<String>> marked = new HashSet<>();

  Decisions(Drafts drafts) {
    this.drafts = drafts;
  }

  /** A setting that loses its effect needs a decision as much as one that stops a daemon. */
  static boolean isOne(Finding finding) {
    return finding.severity() == Severity.ERROR || finding.rule().id().equals("conf.obsolete");
  }

  /** Marks the new ones in the drafts, and returns them with their lines there. */
  List<Item> mark(List<Finding> findings, Release release) {
    List<Finding> fresh =
        findings.stream()
            .filter(Decisions::isOne)
            .filter(it -> marked.add(identity(it)))
            .sorted(Comparator.comparing(Finding::subject).thenComparing(it -> it.line().orElse(1)))
            .toList();
    List<Item> items = new ArrayList<>();
    int added = 0;
    for (int i = 0; i < fresh.size(); i++) {
      Finding finding = fresh.get(i);
      added = i > 0 && fresh.get(i - 1).subject().equals(finding.subject()) ? added : 0;
      int line = finding.line().orElse(1) + added++;
      String comment =
          "%s for Slurm %s: %s. %s".formatted(MARK, release, finding.message(), finding.remedy());
      drafts.edit(Path.of(finding.subject()), text -> text.withComment(line, comment));
      long below = fresh.stream().skip(i).filter(it -> isOnOneLine(it, finding)).count();
      items.add(Item.of(finding.atLine(line + (int) below)));
    }
    return items;
  }

  /**
   * Lines move from stop to stop and messages name releases, so the line's text stands for both.
   */
  private List<String> identity(Finding finding) {
    List<String> lines = drafts.shown(Path.of(finding.subject()));
    int line = finding.line().orElse(1);
    boolean hasLine = line <= lines.size() && !finding.rule().id().equals("conf.key-missing");
    return List.of(finding.subject(), finding.key(), hasLine ? lines.get(line - 1) : "");
  }

  private static boolean isOnOneLine(Finding one, Finding other) {
    return one.subject().equals(other.subject()) && one.line().equals(other.line());
  }
}
