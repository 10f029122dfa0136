package org.slurmcompat.abi.gate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmcompat.abi.diff.AbiReader;
import org.slurmcompat.abi.dwarf.DebugFiles;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.elf.Linkage;
import org.slurmcompat.abi.files.Root;
import org.slurmcompat.abi.files.TreeWalk;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.abi.files.Unpacker;
import org.slurmcompat.abi.model.Abi;
import org.slurmcompat.abi.model.Baseline;
import org.slurmcompat.abi.scan.SlurmLibrary;
import org.slurmcompat.abi.scan.Tree;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.software.Libraries;

/** The software before or after an upgrade, with its packages unpacked. */
final class Side {
  private final String label;
  private final List<Tree> trees = new ArrayList<>();
  private final List<Library> libraries = new ArrayList<>();
  private final List<String> unreadable = new ArrayList<>();
  private final Set<Path> seen = new HashSet<>();
  private final Set<String> fileNames = new HashSet<>();
  private boolean hasBinaries;
  private boolean keepsState;
  private Optional<StatedVersion> slurm = Optional.empty();

  private Side(String label) {
    this.label = label;
  }

  /** Reads directories, packages, single libraries and baselines. */
  static Side read(List<Path> paths, Root scratch, Gate.Options options) throws IOException {
    int more = paths.size() - 1;
    Side side = new Side(paths.get(0) + (more == 0 ? "" : " and " + more + " more"));
    Unpacker unpacker = new Unpacker(scratch, options.maxUnpackedBytes());
    for (Path path : paths) {
      side.add(path, unpacker);
    }
    side.addTree(scratch, new Item("", "", scratch.directory()));
    List<Path> debugDirectories = new ArrayList<>(options.debugDirectories());
    side.trees.stream()
        .map(Tree::root)
        .filter(root -> !root.equals(Root.HOST))
        .forEach(root -> debugDirectories.add(root.directory()));
    for (Tree tree : side.trees) {
      TreeWalk.walk(
          tree.root(),
          tree.starts(),
          side.new Finder(new DebugFiles(tree.root(), debugDirectories)));
    }
    side.libraries.sort(Comparator.comparing(Library::label));
    if (!side.hasBinaries) {
      throw new IOException(
          side.unreadable.isEmpty()
              ? "nothing to check in " + side.label + ": it holds no program or library"
              : side.unreadable.get(0));
    }
    return side;
  }

  String label() {
    return label;
  }

  List<Library> libraries() {
    return libraries;
  }

  boolean hasBinary(String fileName) {
    return fileNames.contains(fileName);
  }

  /** Why some files could not be read. */
  List<String> unreadable() {
    return unreadable;
  }

  /** The newest Slurm among the libraries. */
  Optional<StatedVersion> slurm() {
    return slurm;
  }

  /** Whether it has a daemon that reads what its predecessor saved. */
  boolean keepsState() {
    return keepsState;
  }

  /** The libraries' files by the names that their users ask for. */
  Map<String, Path> provided() {
    Map<String, Path> files = new HashMap<>();
    libraries.forEach(it -> it.path().ifPresent(path -> files.putIfAbsent(it.name(), path)));
    return files;
  }

  /** Its files, to scan. They find each other by soname, wherever they will be installed. */
  List<Tree> trees() {
    return trees.stream().map(tree -> tree.providing(provided())).toList();
  }

  private void add(Path path, Unpacker unpacker) throws IOException {
    if (Files.isDirectory(path)) {
      addDirectory(path.toRealPath(), unpacker);
    } else if (!Files.isRegularFile(path)) {
      throw new IOException(path + ": no such file or directory");
    } else if (Unpacker.isPackage(path)) {
      unpacker.unpack(path);
    } else if (ElfFile.isElf(path)) {
      String name = String.valueOf(path.getFileName());
      addTree(Root.HOST, new Item(name, name, path.toRealPath()));
    } else if (path.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
      Abi abi = Baseline.read(path);
      libraries.add(
          new Library(
              abi.name(), path.toString(), abi.architecture(), Optional.empty(), () -> abi));
      hasBinaries = true;
      Libraries.releaseOf(abi.name()).map(StatedVersion::of).ifPresent(this::sawSlurm);
    } else {
      throw new IOException(
          path + " is no .deb, .rpm, .conda or tar package, library or .json baseline");
    }
  }

  /** Packages at the top of a directory count too, since that is how CI hands them on. */
  private void addDirectory(Path directory, Unpacker unpacker) throws IOException {
    boolean ownRoot = Root.isImage(directory) || Files.isDirectory(directory.resolve("usr"));
    addTree(ownRoot ? new Root(directory) : Root.HOST, new Item("", "", directory));
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file :
          files.filter(Unpacker::isPackage).filter(Files::isRegularFile).sorted().toList()) {
        unpacker.unpack(file);
      }
    }
  }

  private void addTree(Root root, Item start) {
    trees.add(new Tree(root, Tree.Kind.PACKAGES, List.of(start), List.of(), Map.of()));
  }

  private void sawSlurm(StatedVersion version) {
    if (slurm.isEmpty() || slurm.get().release().isBefore(version.release())) {
      slurm = Optional.of(version);
    }
  }

  private final class Finder implements TreeWalk.Visitor {
    private final DebugFiles debugFiles;

    Finder(DebugFiles debugFiles) {
      this.debugFiles = debugFiles;
    }

    @Override
    public void file(Item file) throws IOException {
      if (!ElfFile.isElf(file.real())) {
        return;
      }
      Optional<Linkage> linkage;
      try (ElfFile elf = ElfFile.open(file.real(), file.label())) {
        linkage = Linkage.of(elf);
      }
      if (linkage.isPresent()) {
        hasBinaries = true;
        fileNames.add(file.name());
        keepsState |= file.name().matches("slurm(ctld|dbd)(-wlm)?");
        String name = linkage.get().soname().isEmpty() ? file.name() : linkage.get().soname();
        // Plugins and modules are not linked to, and so have no lib in front.
        if (name.startsWith("lib") && name.contains(".so") && seen.add(file.real())) {
          addLibrary(file, name, linkage.get().architecture());
        }
      }
    }

    @Override
    public void link(Item link) {
      fileNames.add(link.name());
    }

    @Override
    public void unreadable(String cause) {
      unreadable.add(label + ": " + cause);
    }

    private void addLibrary(Item file, String name, String architecture) throws IOException {
      libraries.add(
          new Library(
              name,
              file.label(),
              architecture,
              Optional.of(file.real()),
              () -> AbiReader.library(file.real(), label + ": " + file.label(), debugFiles)));
      if (Libraries.isSlurms(name)) {
        SlurmLibrary.read(file.real()).version().ifPresent(Side.this::sawSlurm);
      }
    }
  }
}
