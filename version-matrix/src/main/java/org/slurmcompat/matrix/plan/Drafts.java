package org.slurmcompat.matrix.plan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.CheckedFile;
import org.slurmcompat.matrix.conf.ConfFile;
import org.slurmcompat.matrix.conf.ConfRoot;
import org.slurmcompat.matrix.conf.ConfText;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.plan.Plan.Item;
import org.slurmcompat.matrix.rules.Verdict;

/** A site's configuration files in memory, where they change from stop to stop. */
final class Drafts {
  private final ConfRoot root;
  private final Map<ConfFile, Path> mains = new EnumMap<>(ConfFile.class);
  private final Map<Path, ConfFile> kinds = new HashMap<>();
  private final Map<Path, ConfText> texts = new LinkedHashMap<>();
  private final Map<Path, ConfText> originals = new HashMap<>();
  private final Map<List<Object>, SlurmConf> parsed = new HashMap<>();
  private final Map<List<Object>, Verdict> judged = new HashMap<>();
  private final List<String> unseen = new ArrayList<>();

  private Drafts(ConfRoot root) {
    this.root = root;
  }

  static Drafts of(Site site) throws IOException {
    Drafts drafts = new Drafts(site.root());
    if (site.slurmConf().isEmpty()) {
      drafts.unseen.add(
          "No slurm.conf was found, so the plan has no changes to the configuration.");
      return drafts;
    }
    Release release = site.controller().release();
    Path slurmConf = site.slurmConf().get();
    drafts.load(ConfFile.SLURM, slurmConf, release);
    SlurmConf conf = drafts.read(ConfFile.SLURM, release).orElseThrow();
    for (ConfFile kind : ConfFile.values()) {
      Optional<String> named =
          conf.value("PlugStackConfig").filter(it -> kind == ConfFile.PLUGSTACK);
      Path beside = slurmConf.resolveSibling(kind.toString());
      Path file =
          named
              .map(it -> site.root().resolve(slurmConf, it))
              .filter(site.root()::has)
              .orElse(beside);
      if (kind == ConfFile.SLURM || !site.root().has(file)) {
        continue;
      }
      // Only SlurmUser may read slurmdbd.conf, and others may still want a plan.
      if (Files.isReadable(site.root().real(file))) {
        drafts.load(kind, file, release);
      } else {
        drafts.unseen.add("%s cannot be read, so the plan has no changes to it.".formatted(file));
      }
    }
    return drafts;
  }

  private void load(ConfFile kind, Path main, Release release) throws IOException {
    mains.put(kind, main);
    remember(kind, CheckedFile.of(kind, main, root, release).read());
  }

  private void remember(ConfFile kind, List<Path> files) throws IOException {
    for (Path file : files) {
      if (kinds.putIfAbsent(file, kind) == null) {
        ConfText text = ConfText.read(file, root);
        texts.put(file, text);
        originals.put(file, text);
      }
    }
  }

  List<String> unseen() {
    return List.copyOf(unseen);
  }

  Optional<Path> main(ConfFile kind) {
    return Optional.ofNullable(mains.get(kind));
  }

  ConfFile kindOf(Path file) {
    return Objects.requireNonNull(kinds.get(file));
  }

  /** Every file as it is now. */
  Map<Path, ConfText> texts() {
    return new LinkedHashMap<>(texts);
  }

  List<String> shown(Path file) {
    return texts.getOrDefault(file, new ConfText("")).shown();
  }

  void edit(Path file, UnaryOperator<ConfText> change) {
    texts.computeIfPresent(file, (unused, text) -> change.apply(text));
    parsed.clear();
    judged.clear();
  }

  /** An item at a line of a draft, as the site finds it in its own file. */
  Item inOriginal(Item item) {
    Path file = Path.of(item.file());
    ConfText none = new ConfText("");
    int line =
        Diffs.lineBefore(
            item.line(), originals.getOrDefault(file, none), texts.getOrDefault(file, none));
    return new Item(
        root.nameOf(file), line, item.key(), item.rule(), item.message(), item.remedy());
  }

  Optional<SlurmConf> read(ConfFile kind, Release release) throws IOException {
    Path main = mains.get(kind);
    if (main == null) {
      return Optional.empty();
    }
    SlurmConf conf = parsed.get(List.of(kind, release));
    if (conf == null) {
      conf = SlurmConf.asReadBy(release, kind, main, current());
      parsed.put(List.of(kind, release), conf);
      remember(kind, conf.files());
    }
    return Optional.of(conf);
  }

  Verdict check(ConfFile kind, Release release) throws IOException {
    Path main = mains.get(kind);
    Verdict verdict = judged.get(List.of(kind, release));
    if (verdict == null) {
      verdict =
          main == null ? Verdict.CLEAN : CheckedFile.of(kind, main, current(), release).verdict();
      judged.put(List.of(kind, release), verdict);
    }
    return verdict;
  }

  private ConfRoot current() {
    Map<Path, String> contents = new HashMap<>();
    texts.forEach((file, text) -> contents.put(file, text.bytes()));
    return root.with(contents);
  }
}
