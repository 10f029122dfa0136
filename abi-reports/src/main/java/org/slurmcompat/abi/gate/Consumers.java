package org.slurmcompat.abi.gate;

import java.io.IOException;
import java.nio.file.Path;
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
import org.slurmcompat.abi.scan.Tree;

/** The files that take something from the old side's libraries, directly or for a consumer. */
final class Consumers {
  /** The daemons and commands that load Slurm's plugins are linked to this library. */
  private static final String PLUGIN_HOST = "libslurmfull.so";

  private final Set<String> names;
  private final Map<Path, Usage> linked = new TreeMap<>();
  private final Map<Path, Usage> plugins = new TreeMap<>();

  private Consumers(Side old) {
    names = old.libraries().stream().map(Library::name).collect(Collectors.toSet());
  }

  static Consumers in(List<Tree> trees, Side old, List<String> unreadable) throws IOException {
    Consumers consumers = new Consumers(old);
    for (Tree tree : trees) {
      Loader loader = tree.loader();
      TreeWalk.walk(
          tree.root(),
          tree.starts(),
          new TreeWalk.Visitor() {
            @Override
            public void file(Item file) throws IOException {
              if (ElfFile.isElf(file.real())) {
                consumers.add(file, tree, loader);
              }
            }

            @Override
            public void unreadable(String cause) {
              unreadable.add(cause);
            }
          });
    }
    return consumers;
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

  private void add(Item file, Tree tree, Loader loader) throws IOException {
    try (ElfFile elf = ElfFile.open(file.real(), file.label())) {
      Binary binary = Binary.read(elf).orElse(null);
      if (binary == null) {
        return;
      }
      Loaded first = new Loaded(file.name(), file.real(), binary.linkage(), null);
      for (Need need : loader.load(first, binary.interpreter())) {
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
