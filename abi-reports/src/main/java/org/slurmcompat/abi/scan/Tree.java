package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slurmcompat.abi.files.Root;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.abi.loader.Loaded;
import org.slurmcompat.abi.loader.Loader;
import org.slurmcompat.abi.loader.Need;
import org.slurmcompat.matrix.conf.ConfFile;
import org.slurmcompat.matrix.conf.ConfRoot;

/**
 * Files to scan, and the system in which their libraries are sought.
 *
 * @param libraryPath stands for LD_LIBRARY_PATH, as names inside the root
 * @param provided libraries by soname that count as installed, and that the upgrade replaces
 */
public record Tree(
    Root root, Kind kind, List<Item> starts, List<String> libraryPath, Map<String, Path> provided) {
  /** A bare .spack would not do: each Spack user's home has one. */
  private static final List<String> PREFIX_MARKS =
      List.of("conda-meta", ".spack/spec.json", ".spack/spec.yaml");

  /** What the root is. */
  public enum Kind {
    /** A system whose Slurm the upgrade replaces. */
    SYSTEM,
    /** The same, named as such, so that Slurm's own files in it are not judged. */
    UPGRADED,
    /** An image, which keeps the Slurm inside it. */
    IMAGE,
    /** Unpacked packages, which lack the libraries of other packages. */
    PACKAGES
  }

  /** Paths of this machine. Those that are an image, or lie in one, get that as their root. */
  public static List<Tree> of(List<Path> paths, List<String> libraryPath) throws IOException {
    Map<Root, List<Item>> byRoot = new LinkedHashMap<>();
    for (Path path : paths) {
      Path met = Root.HOST.beside(path.toAbsolutePath());
      Root around = Root.around(met);
      Item start = start(path, around, met);
      Root root = Root.isImage(start.real()) ? new Root(start.real()) : around;
      byRoot.computeIfAbsent(root, unused -> new ArrayList<>()).add(start);
    }
    List<Tree> trees = new ArrayList<>();
    byRoot.forEach(
        (root, starts) -> trees.add(new Tree(root, kindOf(root), starts, libraryPath, Map.of())));
    return trees;
  }

  /** Paths in an image, as this machine or as the image names them; all of it if there is none. */
  public static Tree inImage(Path directory, List<Path> paths, List<String> libraryPath)
      throws IOException {
    Root root = Root.of(directory);
    Path outer = directory.toAbsolutePath().normalize();
    List<Item> starts = new ArrayList<>();
    for (Path path : paths.isEmpty() ? List.of(directory) : paths) {
      Path whole = path.toAbsolutePath().normalize();
      Path inside = whole.startsWith(outer) ? outer.relativize(whole) : path;
      starts.add(start(path, root, root.beside(root.directory().resolve("./" + inside))));
    }
    return new Tree(root, kindOf(root), starts, libraryPath, Map.of());
  }

  /** The same files, as those of the system that is being upgraded. */
  public Tree upgraded() {
    return new Tree(root, Kind.UPGRADED, starts, libraryPath, provided);
  }

  public Tree providing(Map<String, Path> libraries) {
    return new Tree(root, kind, starts, libraryPath, libraries);
  }

  public Loader loader() throws IOException {
    // A package's search paths name the place where it will be installed, not where it lies now.
    return new Loader(root, libraryPath, kind == Kind.PACKAGES ? provided : Map.of(), provided);
  }

  /** Whether the upgrade puts another file in the place of this one of Slurm's. */
  boolean replaces(Path file) {
    return kind == Kind.UPGRADED && !keeps(file);
  }

  /** What reports call a file that the scan was led to: as its neighbours, if it has any. */
  String labelOf(Path file) {
    Path nearest = null;
    String label = root.nameOf(file);
    for (Item start : starts) {
      boolean directory = Files.isDirectory(start.real());
      Path base = directory ? start.real() : start.met().resolveSibling("");
      if (file.equals(start.met())) {
        return start.label();
      }
      // A start that holds the file counts for more than one that lies beside it.
      if (file.startsWith(base) && (nearest == null || (directory && base.startsWith(nearest)))) {
        String given = start.label();
        String prefix =
            directory
                ? given.replaceFirst("(?<=[^/])\\z", "/")
                : given.substring(0, given.lastIndexOf('/') + 1);
        nearest = directory ? base : root.directory();
        label = prefix + base.relativize(file);
      }
    }
    return label;
  }

  /** What a chain calls a library. */
  String nameOf(Loaded library) {
    return provided.containsValue(library.path()) ? library.name() : root.nameOf(library.path());
  }

  ConfRoot confRoot() {
    // A link that leads nowhere in this root must not be followed by this machine.
    return new ConfRoot(
        root.directory(), path -> root.real(path).orElseGet(() -> root.absent(path)));
  }

  /** Whether this is what a package asks of a system that is not at hand. */
  boolean leavesPackages(Need need) {
    return (kind == Kind.PACKAGES || provided.containsValue(need.by().path()))
        && !provided.containsKey(need.name());
  }

  /** Whether a library stays when the site upgrades: an image, a store or an environment has it. */
  public boolean keeps(Path library) {
    if (provided.containsValue(library)) {
      return false;
    }
    if (kind == Kind.IMAGE || Loader.isInStore(library.toString())) {
      return true;
    }
    Path top = root.directory();
    for (Path above = library; above != null && above.startsWith(top); above = above.getParent()) {
      if (PREFIX_MARKS.stream().map(above::resolve).anyMatch(Files::exists)) {
        return true;
      }
    }
    return false;
  }

  private static Kind kindOf(Root root) {
    return root.equals(Root.HOST) ? Kind.SYSTEM : Kind.IMAGE;
  }

  /** A configuration file that is a link to nothing is a finding, as it is in a directory. */
  private static Item start(Path path, Root root, Path met) throws IOException {
    String name = String.valueOf(path.getFileName());
    Path real =
        root.real(met)
            .filter(file -> Files.isRegularFile(file) || Files.isDirectory(file))
            .or(() -> ConfFile.named(name).map(kind -> met).filter(Files::isSymbolicLink))
            .orElseThrow(() -> new IOException(path + ": no such file or directory"));
    return new Item(path.toString(), name, real, met);
  }
}
