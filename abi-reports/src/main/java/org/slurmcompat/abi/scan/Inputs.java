package org.slurmcompat.abi.scan;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.abi.files.Root;
import org.slurmcompat.abi.files.Scratch;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.abi.files.Unpacker;

/** The paths that a user gave to be scanned, with the packages among them unpacked. */
public final class Inputs implements Closeable {
  /** A directory's tar files are more likely data or source than something to install. */
  private static final Pattern INSTALLABLE = Pattern.compile("(?is).*\\.(deb|rpm|conda)");

  private final List<Tree> trees = new ArrayList<>();
  private final List<Scratch> scratches = new ArrayList<>();

  private Inputs() {}

  public static Inputs of(List<Tree> given, long maxUnpackedBytes) throws IOException {
    Inputs inputs = new Inputs();
    try {
      for (Tree tree : given) {
        inputs.add(tree, maxUnpackedBytes);
      }
    } catch (IOException | RuntimeException failure) {
      inputs.close();
      throw failure;
    }
    return inputs;
  }

  public List<Tree> trees() {
    return trees;
  }

  @Override
  public void close() throws IOException {
    for (Scratch scratch : scratches) {
      scratch.close();
    }
  }

  private void add(Tree tree, long maxUnpackedBytes) throws IOException {
    List<Item> starts = new ArrayList<>();
    List<Item> packages = new ArrayList<>();
    for (Item start : tree.starts()) {
      if (Files.isRegularFile(start.real()) && Unpacker.isPackage(start.met())) {
        packages.add(start);
      } else {
        starts.add(start);
        packages.addAll(packagesAtTopOf(start, tree.root()));
      }
    }
    trees.add(new Tree(tree.root(), tree.kind(), starts, tree.libraryPath(), tree.provided()));
    if (packages.isEmpty()) {
      return;
    }
    Scratch scratch = new Scratch();
    scratches.add(scratch);
    Root root = scratch.newRoot("packages");
    Unpacker unpacker = new Unpacker(root, maxUnpackedBytes);
    for (Item each : packages) {
      unpacker.unpack(each.real());
    }
    String name = packages.get(0).label() + (packages.size() > 1 ? " and the other packages" : "");
    Item all = new Item("", name, root.directory());
    trees.add(new Tree(root, Tree.Kind.PACKAGES, List.of(all), tree.libraryPath(), Map.of()));
  }

  /** Whether a file that a walk from {@code start} meets is one of those that are unpacked. */
  static boolean unpacks(Item file, Item start) {
    // A side of the gate, which has no name, unpacks every kind.
    boolean isPackage =
        start.name().isEmpty()
            ? Unpacker.isPackage(file.met())
            : !start.label().isEmpty() && INSTALLABLE.matcher(file.name()).matches();
    return isPackage && start.real().equals(file.met().getParent());
  }

  /** Whether packages lie at the top of a directory, whose content is then in a tree of its own. */
  public static boolean hasPackages(Item start, Root root) throws IOException {
    return !packagesAtTopOf(start, root).isEmpty();
  }

  private static List<Item> packagesAtTopOf(Item start, Root root) throws IOException {
    if (!Files.isDirectory(start.real()) || !Files.isReadable(start.real())) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(start.real())) {
      return files
          .filter(file -> INSTALLABLE.matcher(file.toString()).matches())
          .sorted()
          .flatMap(file -> root.real(file).filter(Files::isRegularFile).stream())
          .map(file -> new Item(start.label() + "/" + file.getFileName(), "", file))
          .toList();
    }
  }
}
