package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmcompat.abi.files.Root;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.abi.loader.Loader;
import org.slurmcompat.abi.loader.Need;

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
    /** An image, which keeps the Slurm inside it. */
    IMAGE,
    /** Unpacked packages, which lack the libraries of other packages. */
    PACKAGES
  }

  /** Paths of this machine. A directory that is a whole image becomes a root of its own. */
  public static List<Tree> of(List<Path> paths, List<String> libraryPath) throws IOException {
    List<Tree> trees = new ArrayList<>();
    List<Item> onHost = new ArrayList<>();
    for (Path path : paths) {
      Item start = start(path, Root.HOST.real(path.toAbsolutePath()));
      if (!start.real().equals(Root.HOST.directory()) && Root.isImage(start.real())) {
        Root image = new Root(start.real());
        trees.add(new Tree(image, Kind.IMAGE, List.of(start), libraryPath, Map.of()));
      } else {
        onHost.add(start);
      }
    }
    if (!onHost.isEmpty()) {
      trees.add(new Tree(Root.HOST, Kind.SYSTEM, onHost, libraryPath, Map.of()));
    }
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
      starts.add(start(path, root.find(inside.toString())));
    }
    Kind kind = root.equals(Root.HOST) ? Kind.SYSTEM : Kind.IMAGE;
    return new Tree(root, kind, starts, libraryPath, Map.of());
  }

  public Tree providing(Map<String, Path> libraries) {
    return new Tree(root, kind, starts, libraryPath, libraries);
  }

  public Loader loader() throws IOException {
    // A package's search paths name the place where it will be installed, not where it lies now.
    return new Loader(root, libraryPath, kind == Kind.PACKAGES ? provided : Map.of(), provided);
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

  private static Item start(Path path, Optional<Path> real) throws IOException {
    Path found =
        real.filter(file -> Files.isRegularFile(file) || Files.isDirectory(file))
            .orElseThrow(() -> new IOException(path + ": no such file or directory"));
    return new Item(path.toString(), String.valueOf(path.getFileName()), found);
  }
}
