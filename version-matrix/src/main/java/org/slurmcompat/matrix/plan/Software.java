package org.slurmcompat.matrix.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ConfRoot;
import org.slurmcompat.matrix.plan.Plan.Client;
import org.slurmcompat.matrix.plan.Plan.Item;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.rules.Verdict;

/** What a scan of the site's programs and scripts says of each stop. */
final class Software {
  /**
   * What breaks at one stop.
   *
   * @param clients programs that bring a Slurm of their own, which leaves the window
   */
  record Breakage(List<Item> rebuild, List<Item> scripts, List<Client> clients) {}

  private final Planner.Scanner scanner;
  private final ConfRoot root;
  private final Set<List<Object>> reported = new HashSet<>();
  private final Set<String> unseen = new LinkedHashSet<>();

  /** What is broken under {@code today} already is not the upgrade's doing. */
  Software(Planner.Scanner scanner, ConfRoot root, Release today) throws IOException {
    this.scanner = scanner;
    this.root = root;
    long broken =
        scan(today).findings().stream()
            .filter(this::isNew)
            .filter(it -> it.rule().id().startsWith("script."))
            .map(Finding::subject)
            .distinct()
            .count();
    if (broken > 0) {
      unseen.add(
          "What fails under %s already is left out; compat check --target %s lists it, in %d of the scripts."
              .formatted(today, today, broken));
    }
  }

  /** A script breaks once, and a program that links libslurm at every stop. */
  Breakage at(Release stop) throws IOException {
    Verdict verdict = scan(stop);
    unseen.addAll(verdict.unseen());
    Breakage breakage = new Breakage(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Set<String> toRebuild = new HashSet<>();
    for (Finding finding : verdict.findings()) {
      String rule = finding.rule().id();
      if (rule.startsWith("script.")) {
        if (isNew(finding)) {
          breakage.scripts().add(Item.of(finding));
        }
      } else if (rule.equals("window.client-too-old")) {
        if (isNew(finding)) {
          breakage.clients().add(new Client(releaseIn(finding), finding.subject(), null, null));
        }
      } else if (needsRebuild(finding) && toRebuild.add(finding.subject() + ":" + finding.line())) {
        breakage.rebuild().add(Item.of(finding));
      }
    }
    return breakage;
  }

  List<String> unseen() {
    return List.copyOf(unseen);
  }

  private Verdict scan(Release release) throws IOException {
    Verdict verdict = scanner.scan(release);
    if (root.directory().equals(ConfRoot.HOST.directory())) {
      return verdict;
    }
    return new Verdict(
        verdict.findings().stream()
            .map(
                it ->
                    it.withSubject(root.nameOf(Path.of(it.subject()).toAbsolutePath().normalize())))
            .toList(),
        verdict.unseen());
  }

  /** What the loader misses today, it misses for another reason than the upgrade. */
  private boolean needsRebuild(Finding finding) {
    String rule = finding.rule().id();
    return rule.startsWith("load.")
        ? isNew(finding)
        : finding.severity() != Severity.NOTE && rule.matches("(library|plugin|component)\\..*");
  }

  /** The message starts with the release that is too old. */
  private static String releaseIn(Finding tooOld) {
    return Release.parse(tooOld.message().split(" ", 2)[0]).toString();
  }

  private boolean isNew(Finding finding) {
    return finding.severity() == Severity.ERROR
        && reported.add(List.of(finding.subject(), finding.line(), finding.rule(), finding.key()));
  }
}
