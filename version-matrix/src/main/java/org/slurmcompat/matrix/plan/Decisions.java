package org.slurmcompat.matrix.plan;

import java.nio.file.Path;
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
  private static final int MAX_FINDINGS = 2000;

  private final Drafts drafts;
  private final Set<List<String>> marked = new HashSet<>();

  Decisions(Drafts drafts) {
    this.drafts = drafts;
  }

  /** A setting that loses its effect needs a decision as much as one that stops a daemon. */
  static boolean isOne(Finding finding) {
    return finding.severity() == Severity.ERROR || finding.rule().id().equals("conf.obsolete");
  }

  /** Marks the new ones in the drafts, and returns them with their places in the originals. */
  List<Item> mark(List<Finding> findings, Release release) {
    if (findings.size() > MAX_FINDINGS) {
      throw new IllegalArgumentException(
          "Slurm %s objects to over %d lines of the configuration; see compat check --target %s"
              .formatted(release, MAX_FINDINGS, release));
    }
    List<Finding> fresh =
        findings.stream()
            .filter(Decisions::isOne)
            .filter(it -> marked.add(identity(it)))
            .sorted(Comparator.comparing(Finding::subject).thenComparing(it -> it.line().orElse(1)))
            .toList();
    List<Item> items = fresh.stream().map(Item::of).map(drafts::inOriginal).toList();
    // From the last to the first, so that the lines above keep their numbers.
    for (int i = fresh.size() - 1; i >= 0; i--) {
      Finding finding = fresh.get(i);
      String comment =
          "%s for Slurm %s: %s. %s".formatted(MARK, release, finding.message(), finding.remedy());
      drafts.edit(
          Path.of(finding.subject()), text -> text.withComment(finding.line().orElse(1), comment));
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
}
