package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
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
import org.slurmcompat.abi.loader.Need;
import org.slurmcompat.abi.scan.Census.Kind;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ConfFile;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.software.Components;
import org.slurmcompat.matrix.software.Libraries;
import org.slurmcompat.matrix.software.PluginStamp;
import org.slurmcompat.matrix.software.Version;
import org.slurmcompat.matrix.software.Windows;

/** Finds the files that would break if a site's Slurm became the target. It only reads them. */
public final class TreeScanner implements TreeWalk.Visitor {
  private static final int HEAD_BYTES = 4096;
  private static final Pattern PYSLURM =
      Pattern.compile("(?i)pyslurm-(\\d{1,4}\\.\\d{1,4}(?!\\d).*)\\.(dist-info|egg-info|egg)");
  private static final Pattern JOB_SCRIPT = Pattern.compile("(?is).*\\.(sbatch|slurm|sh)");

  private record Open(Item file, Item start) {}

  private final Tree tree;
  private final Survey survey;
  private final Tally tally;
  private final Plugins plugins;
  private final LongConsumer progress;
  private final Configuration configuration;
  private final TextCheck texts;
  private final List<Open> open = new ArrayList<>();

  /** By their real paths, the starts in which nothing has been judged yet. */
  private final Map<Path, Item> idle = new LinkedHashMap<>();

  /** The starts that have a link into another, whose walk judges what lies there. */
  private final Set<Path> leadElsewhere = new HashSet<>();

  private Item start;

  private TreeScanner(Tree tree, Survey survey, Plugins plugins, LongConsumer progress) {
    this.tree = tree;
    this.survey = survey;
    this.tally = survey.tally;
    this.plugins = plugins;
    this.progress = progress;
    this.configuration = new Configuration(tree, survey);
    this.texts = new TextCheck(tree, survey, configuration);
    this.start = new Item("", "", tree.root().directory());
    // A side of the gate has no name of its own, and answers for itself.
    tree.starts().stream()
        .filter(it -> !it.name().isEmpty())
        .forEach(it -> idle.put(it.real(), it));
  }

  /**
   * Scans the trees as parts of one site.
   *
   * @param progress told the number of files so far, after each
   * @throws IOException if a start itself cannot be read; damage further down is in the result
   */
  public static Scan scan(List<Tree> trees, Target target, LongConsumer progress)
      throws IOException {
    Survey survey = new Survey(target);
    Plugins plugins = new Plugins(survey);
    List<TreeScanner> scanners = new ArrayList<>();
    for (Tree tree : trees) {
      TreeScanner scanner = new TreeScanner(tree, survey, plugins, progress);
      TreeWalk.walk(tree.root(), tree.starts(), scanner);
      scanner.finish();
      scanners.add(scanner);
    }
    scanners.forEach(scanner -> scanner.configuration.request(plugins));
    plugins.judge();
    survey.tally.revise(plugins.options()::revised);
    survey.mpi.findings(target.slurm()).forEach(survey.tally::add);
    return survey.tally.result();
  }

  @Override
  public void start(Item next) {
    start = next;
  }

  @Override
  public void file(Item file) throws IOException {
    progress.accept(tally.met());
    byte[] head = TextCheck.read(file, HEAD_BYTES);
    if (ElfFile.hasMagic(head)) {
      alias(file);
      count(binary(file), file);
    } else if (Inputs.unpacks(file, start)) {
      idle.remove(start.real());
    } else if (!pyslurm(file)) {
      texts
          .check(file, head, start)
          .ifPresentOrElse(kind -> count(kind, file), () -> open.add(new Open(file, start)));
    }
  }

  @Override
  public void directory(Item directory) throws IOException {
    if (ConfFile.named(directory.name()).isPresent() && !directory.equals(start)) {
      unreadable(directory.label() + " is a directory, where Slurm expects a file");
    }
    pyslurm(directory);
  }

  @Override
  public void link(Item link) throws IOException {
    alias(link);
  }

  @Override
  public void linkWithin(Item link) throws IOException {
    if (TextCheck.gainsByLink(link)) {
      file(link);
    } else {
      detour(link, true);
    }
  }

  @Override
  public void noFile(Item item) throws IOException {
    String fault =
        Files.isSymbolicLink(item.met())
            ? "is a link to %s, where there is no file"
                .formatted(Files.readSymbolicLink(item.met()))
            : "is no regular file";
    if (ConfFile.named(item.name()).isPresent() && !TextCheck.isOfAnotherProgram(item, start)) {
      tally.add(LoadRules.LINK.error(item.label(), fault));
      tally.count(Kind.CONFIGURATION, item.label());
      count(Kind.CONFIGURATION, item);
    } else if (JOB_SCRIPT.matcher(item.name()).matches()
        && !start.real().equals(tree.root().directory())) {
      unreadable(item.label() + " " + fault);
    } else {
      count(Kind.NO_FILE, item);
    }
  }

  @Override
  public void detour(Item link, boolean walkedElsewhere) {
    if (!walkedElsewhere) {
      count(Kind.LINK_UP, link);
    } else if (!link.real().startsWith(start.real())) {
      leadElsewhere.add(start.real());
    }
  }

  @Override
  public void unreadable(String cause) {
    tally.unreadable(cause);
  }

  private void finish() {
    for (Open each : open) {
      start = each.start();
      try {
        count(texts.checkLater(each.file(), start), each.file());
      } catch (IOException failure) {
        unreadable(TreeWalk.describe(each.file(), failure));
      }
    }
    idle.keySet().removeAll(leadElsewhere);
    idle.values()
        .forEach(it -> unreadable(Scan.nothingIn(it.label().isEmpty() ? it.name() : it.label())));
  }

  private void count(Kind kind, Item file) {
    // The configuration counts its own files, since it reads some that the walk does not meet.
    if (kind != Kind.CONFIGURATION && !configuration.hasRead(file)) {
      tally.count(kind, file.label());
    }
    // A script without Slurm is judged, but a directory of such scripts is likely the wrong one.
    boolean judged =
        kind == Kind.OTHER_SCRIPT ? file.equals(start) : kind.isChecked() || kind == Kind.REPLACED;
    if (judged && !idle.isEmpty()) {
      idle.remove(start.real());
      for (Path above = file.real(); above != null; above = above.getParent()) {
        idle.remove(above);
      }
    }
  }

  private void alias(Item link) throws IOException {
    if (Libraries.isSlurms(link.name())) {
      try (ElfFile elf = ElfFile.open(link.real(), link.label())) {
        Linkage.of(elf)
            .flatMap(linkage -> Libraries.alias(link.label(), link.name(), linkage.soname()))
            .ifPresent(tally::add);
      }
    }
  }

  private Kind binary(Item file) throws IOException {
    Linked linked = survey.link(file, tree).orElse(null);
    if (linked == null) {
      return Kind.STATIC;
    }
    survey.mpi.saw(file, linked.binary());
    if (file.name().equals(SlurmLibrary.PRIVATE_NAME)) {
      plugins.sawSlurm(tree, file.met().resolveSibling(""));
    }
    Optional<PluginStamp> stamp = linked.binary().stamp();
    boolean ownPlugin = stamp.filter(it -> SlurmFiles.isPlugin(file, it, tree.root())).isPresent();
    if (tree.replaces(file.real())
        && (ownPlugin || SlurmFiles.isProgram(file) || SlurmFiles.isLibrary(file))) {
      state(linked);
      return Kind.REPLACED;
    }
    if (stamp.isEmpty()) {
      tally.add(file.real(), new BinaryCheck(linked, survey).run());
    } else if (ownPlugin && !file.equals(start)) {
      return Kind.OWN_PLUGIN;
    } else {
      plugins.saw(file, tree);
    }
    return Kind.BINARY;
  }

  /** A daemon is replaced, but what it has saved is not. */
  private void state(Linked daemon) throws IOException {
    if (!SlurmFiles.keepsState(daemon.file())) {
      return;
    }
    for (Need need : daemon.ofSlurm()) {
      if (need.found().isPresent()) {
        survey
            .copy(need.found().get().path())
            .version()
            .flatMap(it -> Windows.state("state files", it.release(), survey.release()))
            .ifPresent(tally::add);
      }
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
    tally.add(item.real(), finding.stream().toList());
    count(Kind.BINARY, item);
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
            Optional<Linked> linked = survey.link(new Item(record.label(), "", module), tree);
            if (linked.isPresent()) {
              BinaryCheck check = new BinaryCheck(linked.get(), survey);
              check.run();
              return check.runsWith();
            }
          }
        }
      }
    }
    return survey.release();
  }
}
