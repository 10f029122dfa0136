package org.slurmcompat.abi.gate;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.abi.diff.Usage;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.files.TreeWalk;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.abi.loader.Loaded;
import org.slurmcompat.abi.loader.Loader;
import org.slurmcompat.abi.loader.Need;
import org.slurmcompat.abi.scan.Binary;
import org.slurmcompat.abi.scan.Inputs;
import org.slurmcompat.abi.scan.Tree;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.software.Libraries;

/** The files that take something from the old side's libraries, directly or for a consumer. */
final class Consumers {
  /** The daemons and commands that load Slurm's plugins are linked to this library. */
  private static final String PLUGIN_HOST = "libslurmfull.so";

  private final Set<String> names;
  private final Map<Path, Usage> linked = new TreeMap<>();
  private final Map<Path, Usage> plugins = new TreeMap<>();

  private final List<Library> successors;
  private final List<Finding> stranded = new ArrayList<>();
  private final List<String> idle = new ArrayList<>();
  private int binaries;

  private Consumers(Side old, Side current) {
    successors = current.libraries();
    names = old.libraries().stream().map(Library::name).collect(Collectors.toSet());
  }

  static Consumers in(List<Tree> trees, Side old, Side current, List<String> unreadable)
      throws IOException {
    Consumers consumers = new Consumers(old, current);
    for (Tree tree : trees) {
      Loader loader = tree.loader();
      for (Item start : tree.starts()) {
        int before = consumers.binaries;
        consumers.walk(tree, start, loader, unreadable);
        if (consumers.binaries == before && !Inputs.hasPackages(start, tree.root())) {
          consumers.idle.add(start.label().isEmpty() ? start.name() : start.label());
        }
      }
    }
    return consumers;
  }

  /** The paths that hold no program or library. */
  List<String> idle() {
    return idle;
  }

  /** The consumers that need another version of a library than either side has. */
  List<Finding> stranded() {
    return stranded.stream().distinct().toList();
  }

  boolean isEmpty() {
    return linked.isEmpty() && plugins.isEmpty();
  }

  /** The users of one library. */
  List<Usage> of(Library library) {
    String host = names.contains(PLUGIN_HOST) ? PLUGIN_HOST : library.name();
    return Stream.concat(
            linked.values().stream().filter(usage -> usage.names(library.name())),
            plugins.values().stream().filter(usage -> library.name().equals(host)))
        .toList();
  }

  private void walk(Tree tree, Item start, Loader loader, List<String> unreadable)
      throws IOException {
    TreeWalk.walk(
        tree.root(),
        List.of(start),
        new TreeWalk.Visitor() {
          @Override
          public void file(Item file) throws IOException {
            if (ElfFile.isElf(file.real())) {
              add(file, tree, loader);
            }
          }

          @Override
          public void unreadable(String cause) {
            unreadable.add(cause);
          }
        });
  }

  /** Slurm's own libraries have rules of their own. */
  private void strand(Item file, Need need) {
    if (need.found().isEmpty()
        && !Libraries.isSlurms(need.baseName())
        && !names.contains(need.baseName())
        && successors.stream().noneMatch(it -> it.name().equals(need.baseName()))) {
      successors.stream()
          .filter(it -> it.isVersionOf(need.baseName()))
          .findFirst()
          .map(it -> "needs %s; the new side has %s".formatted(need.baseName(), it.name()))
          .ifPresent(
              message ->
                  stranded.add(
                      GateRules.OTHER_VERSION
                          .error(file.label(), message)
                          .causedBy(need.baseName())));
    }
  }

  private void add(Item file, Tree tree, Loader loader) throws IOException {
    try (ElfFile elf = ElfFile.open(file.real(), file.label())) {
      Binary binary = Binary.read(elf).orElse(null);
      if (binary == null) {
        return;
      }
      binaries++;
      Loaded first = Loaded.first(file.name(), file.real(), binary.linkage());
      for (Need need : loader.load(first, binary.interpreter())) {
        if (!tree.provided().containsValue(need.by().path())) {
          strand(file, need);
        }
        if (isReplaced(need, tree)) {
          Path user = need.by().path();
          if (user.equals(file.real())) {
            linked.put(user, Usage.of(elf));
          } else if (!linked.containsKey(user) && !tree.provided().containsValue(user)) {
            try (ElfFile between = ElfFile.open(user, tree.root().nameOf(user))) {
              linked.put(user, Usage.of(between));
            }
          }
        }
      }
      if (binary.stamp().isPresent() && !linked.containsKey(file.real())) {
        plugins.put(file.real(), Usage.of(elf));
      }
    }
  }

  private boolean isReplaced(Need need, Tree tree) {
    return names.contains(need.baseName())
        && need.found().filter(library -> tree.keeps(library.path())).isEmpty();
  }
}
