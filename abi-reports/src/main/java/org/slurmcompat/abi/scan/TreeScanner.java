package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.elf.Linkage;
import org.slurmcompat.abi.files.TreeWalk;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.abi.loader.Loaded;
import org.slurmcompat.abi.loader.Loader;
import org.slurmcompat.abi.loader.Need;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Verdict;
import org.slurmcompat.matrix.software.Components;
import org.slurmcompat.matrix.software.Libraries;
import org.slurmcompat.matrix.software.Version;

/** Finds the files that would break if a site's Slurm became the target. It only reads them. */
public final class TreeScanner implements TreeWalk.Visitor {
  private static final int HEAD_BYTES = 128;
  private static final Pattern PYSLURM =
      Pattern.compile("(?i)pyslurm-(\\d{1,4}\\.\\d{1,4}(?!\\d).*)\\.(dist-info|egg-info|egg)");

  private final Tree tree;
  private final Target target;
  private final Tally tally;
  private final MpiCheck mpi;
  private final LongConsumer progress;
  private final Loader loader;
  private final Map<Path, SlurmLibrary> copies = new HashMap<>();
  private final TextCheck texts;
  private final Set<Item> named;

  private TreeScanner(Tree tree, Target target, Tally tally, MpiCheck mpi, LongConsumer progress)
      throws IOException {
    this.tree = tree;
    this.target = target;
    this.tally = tally;
    this.mpi = mpi;
    this.progress = progress;
    this.loader = tree.loader();

    this.texts = new TextCheck(tree.root(), target.slurm().release(), mpi);
    this.named = Set.copyOf(tree.starts());
  }

  /**
   * Scans the trees as parts of one site.
   *
   * @param progress told the number of files so far, after each
   * @throws IOException if a start itself cannot be read; damage further down is in the result
   */
  public static Scan scan(List<Tree> trees, Target target, LongConsumer progress)
      throws IOException {
    Tally tally = new Tally();
    MpiCheck mpi = new MpiCheck();
    for (Tree tree : trees) {
      TreeWalk.walk(
          tree.root(), tree.starts(), new TreeScanner(tree, target, tally, mpi, progress));
    }
    return tally.result(mpi.findings(target.slurm()));
  }

  @Override
  public void file(Item file) throws IOException {
    progress.accept(tally.met());
    byte[] head;
    try (InputStream in = Files.newInputStream(file.real())) {
      head = in.readNBytes(HEAD_BYTES);
    }
    if (ElfFile.hasMagic(head)) {
      link(file);
      binary(file).ifPresent(check -> tally.checked(file.real(), check.findings()));
    } else if (!pyslurm(file)) {
      Optional<Verdict> verdict = texts.check(file, head, named.contains(file));
      verdict.ifPresent(it -> tally.checked(file.real(), it.findings()));
      verdict.ifPresent(it -> it.unseen().forEach(gap -> tally.gap(gap, gap)));
      if (verdict.isEmpty() && named.contains(file)) {
        tally.gap(file.label(), file.label() + " is no program, slurm.conf or batch script.");
      }
    }
  }

  @Override
  public void directory(Item directory) throws IOException {
    pyslurm(directory);
  }

  @Override
  public void link(Item link) throws IOException {
    if (Libraries.isSlurms(link.name())) {
      try (ElfFile elf = ElfFile.open(link.real(), link.label())) {
        Linkage.of(elf)
            .flatMap(linkage -> Libraries.alias(link.label(), link.name(), linkage.soname()))
            .ifPresent(tally::add);
      }
    }
  }

  @Override
  public void unreadable(String cause) {
    tally.unreadable(cause);
  }

  private record Judged(List<Finding> findings, Release runsWith) {}

  private Optional<Judged> binary(Item file) throws IOException {
    try (ElfFile elf = ElfFile.open(file.real(), file.label())) {
      Binary binary = Binary.read(elf).orElse(null);
      if (binary == null) {
        return Optional.empty();
      }
      mpi.saw(file, binary);
      Loaded first = new Loaded(file.name(), file.real(), binary.linkage(), null);
      List<Need> needs = loader.load(first, binary.interpreter());
      needs.stream().filter(need -> need.found().isEmpty()).forEach(need -> lost(need, file));
      BinaryCheck check = new BinaryCheck(file, binary, needs, copies, tree, target);
      return Optional.of(new Judged(check.run(elf), check.runsWith()));
    }
  }

  private void lost(Need need, Item file) {
    if (!tree.leavesPackages(need) && !Libraries.isSlurms(need.name())) {
      String sentence = "%s was not found for %s, so it is not known whether it needs Slurm.";
      tally.gap(need.name(), sentence.formatted(need.name(), file.label()));
    }
  }

  /** Returns whether the item is the record that Python keeps of an installed pyslurm. */
  private boolean pyslurm(Item item) throws IOException {
    Matcher name = PYSLURM.matcher(item.name());
    if (!name.matches()) {
      return false;
    }
    Version version = Version.parse(name.group(1));
    Optional<Finding> finding = Components.pyslurm(item.label(), version, slurmOfModules(item));
    tally.checked(item.real(), finding.stream().toList());
    return true;
  }

  /** A pyslurm in a store is right to match the store's Slurm; its modules tell which that is. */
  private Release slurmOfModules(Item record) throws IOException {
    Optional<Path> modules =
        tree.root().real(record.real().resolveSibling("pyslurm")).filter(Files::isDirectory);
    if (modules.isPresent()) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(modules.get(), "*.so")) {
        for (Path module : files) {
          if (Files.isRegularFile(module, LinkOption.NOFOLLOW_LINKS) && ElfFile.isElf(module)) {
            return binary(new Item(record.label(), "", module))
                .map(Judged::runsWith)
                .orElse(target.slurm().release());
          }
        }
      }
    }
    return target.slurm().release();
  }
}
