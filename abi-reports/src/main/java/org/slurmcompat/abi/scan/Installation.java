package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.files.Root;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.matrix.StatedVersion;

/**
 * An installed Slurm, known by the directory of its plugins.
 *
 * @param directory the real path of the directory that holds its libslurmfull.so
 */
record Installation(Tree tree, Path directory, StatedVersion version) {
  private static final List<String> USUAL_PLACES =
      List.of(
          "/usr/lib64/slurm",
          "/usr/lib/x86_64-linux-gnu/slurm-wlm",
          "/usr/lib/aarch64-linux-gnu/slurm-wlm",
          "/usr/lib/slurm",
          "/usr/local/lib/slurm",
          "/usr/local/lib64/slurm");

  /** Debian's plugins lie three directories below the prefix. */
  private static final int MAX_DEPTH = 3;

  static Optional<Installation> in(Tree tree, Path directory, Survey survey) throws IOException {
    Optional<Path> library =
        tree.root().real(directory.resolve(SlurmLibrary.PRIVATE_NAME)).filter(Files::isRegularFile);
    if (library.isEmpty()) {
      return Optional.empty();
    }
    Path real = tree.root().real(directory).orElse(directory);
    return survey.copy(library.get()).version().map(it -> new Installation(tree, real, it));
  }

  /** Where a Slurm that reads its configuration from {@code etc} may keep its plugins. */
  static List<Path> placesFor(Path etc, Root root) {
    List<Path> places = new ArrayList<>();
    if (etc.endsWith("etc") && etc.startsWith(root.directory()) && !etc.equals(root.directory())) {
      places.addAll(List.of(etc.resolveSibling("lib/slurm"), etc.resolveSibling("lib64/slurm")));
    }
    USUAL_PLACES.forEach(place -> root.find(place).ifPresent(places::add));
    return places;
  }

  /** Whether these very files will load the plugins once the site runs the target. */
  boolean stays(Target target) {
    return version.release() == target.slurm().release();
  }

  Path library() {
    Path met = directory.resolve(SlurmLibrary.PRIVATE_NAME);
    return tree.root().real(met).orElse(met);
  }

  /** Those of these daemons and commands that it has. */
  List<Path> programs(List<String> names) {
    List<Path> found = new ArrayList<>();
    Path prefix = directory;
    for (int i = 0;
        i < MAX_DEPTH && !prefix.equals(tree.root().directory()) && found.isEmpty();
        i++) {
      prefix = prefix.resolveSibling("");
      for (String name : names) {
        for (String place : List.of("bin/" + name, "sbin/" + name, "sbin/" + name + "-wlm")) {
          tree.root()
              .real(prefix.resolve(place))
              .filter(Files::isRegularFile)
              .ifPresent(found::add);
        }
      }
    }
    return found;
  }

  /** The files of the processes that load plugins, from which a plugin may take symbols. */
  List<Path> hostFiles(List<String> hosts, Survey survey) throws IOException {
    Set<Path> files = new LinkedHashSet<>();
    for (Path file : Stream.concat(Stream.of(library()), programs(hosts).stream()).toList()) {
      if (ElfFile.isElf(file)) {
        Item item = new Item(tree.root().nameOf(file), String.valueOf(file.getFileName()), file);
        survey.link(item, tree).ifPresent(it -> it.files().forEach(each -> files.add(each.path())));
      }
    }
    return List.copyOf(files);
  }
}
