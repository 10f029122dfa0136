package org.slurmcompat.matrix.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ConfFile;
import org.slurmcompat.matrix.conf.ConfText;
import org.slurmcompat.matrix.conf.PlugStack;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.plan.Plan.ChangedFile;
import org.slurmcompat.matrix.plan.Plan.Item;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.rules.Verdict;

/** Takes a site's configuration from stop to stop. */
final class Configuration {
  private static final String FOREIGN = "conf.plugin-foreign";

  /** The configuration at one stop, as it differs from that at the stop before. */
  record Edition(
      List<Item> changes,
      List<Item> decisions,
      Map<ChangedFile, ConfFile> changed,
      List<String> notes) {
    List<ChangedFile> files(Predicate<ConfFile> wanted) {
      return changed.entrySet().stream()
          .filter(each -> wanted.test(each.getValue()))
          .map(Map.Entry::getKey)
          .toList();
    }
  }

  private final Site site;
  private final Drafts drafts;
  private final Decisions decisions;
  private final Optional<StopFiles> output;
  private final Set<String> unseen = new LinkedHashSet<>();

  Configuration(Site site, Optional<Path> directory) throws IOException {
    this.site = site;
    drafts = Drafts.of(site);
    decisions = new Decisions(drafts);
    output = directory.map(it -> new StopFiles(it, site.slurmConf().orElseThrow(), site.root()));
    unseen.addAll(drafts.unseen());
  }

  /** Without slurm.conf, leaving slurmdbd out would be the costlier mistake. */
  boolean mayUseSlurmdbd(Release release) throws IOException {
    boolean uses =
        read(ConfFile.SLURM, release)
            .map(conf -> conf.value("AccountingStorageType").orElse("").endsWith("slurmdbd"))
            .orElse(true);
    return uses || drafts.main(ConfFile.SLURMDBD).isPresent();
  }

  Optional<SlurmConf> read(ConfFile kind, Release release) throws IOException {
    return drafts.read(kind, release);
  }

  List<String> originals(Predicate<ConfFile> wanted) {
    return drafts.texts().keySet().stream()
        .filter(file -> wanted.test(drafts.kindOf(file)))
        .map(site.root()::nameOf)
        .toList();
  }

  Edition advance(Release controller, Release slurmdbd, Release stop) throws IOException {
    Map<Path, ConfText> before = drafts.texts();
    List<Item> changes = new ArrayList<>();
    List<Finding> findings = new ArrayList<>();
    for (ConfFile kind : ConfFile.values()) {
      Release from = kind == ConfFile.SLURMDBD ? slurmdbd : controller;
      if (from.isBefore(stop)) {
        changes.addAll(Migration.run(drafts, kind, from, stop));
        Verdict verdict = drafts.check(kind, stop);
        findings.addAll(verdict.findings());
        unseen.addAll(verdict.unseen());
      }
    }
    changes.sort(Comparator.comparing(Item::file).thenComparing(Item::line));
    List<Item> open = decisions.mark(findings, stop);
    Map<ChangedFile, ConfFile> changed = new LinkedHashMap<>();
    drafts
        .texts()
        .forEach(
            (file, text) -> {
              ConfText old = before.getOrDefault(file, text);
              if (!old.equals(text)) {
                String written = output.map(it -> it.placeOf(stop, file).toString()).orElse(null);
                String name = site.root().nameOf(file);
                changed.put(
                    new ChangedFile(name, written, Diffs.between(name, old, text)),
                    drafts.kindOf(file));
              }
            });
    if (output.isPresent()) {
      output.get().add(stop, drafts.texts());
    }
    return new Edition(
        changes, open, changed, changes.isEmpty() ? List.of() : mixedReaders(controller, stop));
  }

  /** Old commands and slurmd are inside the window, and still die on what they do not know. */
  private List<String> mixedReaders(Release old, Release stop) throws IOException {
    List<String> keys = new ArrayList<>();
    for (ConfFile kind : ConfFile.values()) {
      drafts.check(kind, old).findings().stream()
          .filter(it -> it.rule().id().matches("conf.(key-new|flag|plugin)"))
          .filter(it -> it.severity() == Severity.ERROR && kind != ConfFile.SLURMDBD)
          .forEach(it -> keys.add(it.key()));
    }
    return keys.isEmpty()
        ? List.of()
        : List.of(
            "Slurm %s cannot read the new %s. Give each host the new files together with Slurm %s. If hosts share the files or fetch them from the controller, hold that back until all have %s."
                .formatted(old, String.join(", ", keys), stop, stop));
  }

  /** The plugins that the files name and Slurm does not bring, since each release needs its own. */
  List<Item> plugins(Release stop) throws IOException {
    List<Item> plugins = new ArrayList<>();
    drafts.check(ConfFile.SLURM, stop).findings().stream()
        .filter(it -> it.rule().id().equals(FOREIGN))
        .forEach(it -> plugins.add(drafts.inOriginal(Item.of(it))));
    Optional<Path> stack = drafts.main(ConfFile.PLUGSTACK);
    if (stack.isPresent()) {
      for (PlugStack.Plugin plugin : PlugStack.read(stack.get(), site.root()).plugins()) {
        plugins.add(
            new Item(
                site.root().nameOf(plugin.place().file()),
                plugin.place().line(),
                plugin.path(),
                "plugin.spank",
                "%s is a%s SPANK plugin"
                    .formatted(plugin.path(), plugin.required() ? " required" : "n optional"),
                "Rebuild it against Slurm %s.".formatted(stop)));
      }
    }
    return plugins;
  }

  boolean isWritten() {
    return output.isPresent();
  }

  void write() throws IOException {
    if (output.isPresent()) {
      output.get().write();
    }
  }

  List<String> unseen() {
    return List.copyOf(unseen);
  }
}
