package org.slurmcompat.abi.files;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Visits the files below some paths, holding no list of them. A link that leads out of those paths
 * is followed, because Guix and Nix profiles and Spack views consist of such links.
 */
public final class TreeWalk {
  private static final int MAX_DEPTH = 256;
  private static final Set<String> KERNEL_DIRECTORIES = Set.of("proc", "sys", "dev");

  /**
   * A file or directory.
   *
   * @param label what reports call it
   * @param name its base name, which for a link is not that of {@code real}
   * @param real its path on this machine, without links
   * @param met the same but for its own link, which is where its neighbours lie
   */
  public record Item(String label, String name, Path real, Path met) {
    public Item(String label, String name, Path real) {
      this(label, name, real, real);
    }
  }

  /** Receives what the walk finds. An exception from it counts as that item being unreadable. */
  public interface Visitor {
    void file(Item file) throws IOException;

    default void directory(Item directory) throws IOException {}

    /** A link to a file, which {@link #file} also receives under this name or its own. */
    default void link(Item link) throws IOException {}

    /** A link to a file that the walk meets under the file's own name too. */
    default void linkWithin(Item link) throws IOException {}

    /** Comes before all that is found from this start. */
    default void start(Item start) {}

    /** A link that leads nowhere, a device or a pipe. */
    default void noFile(Item item) throws IOException {}

    /** A link to a directory that the walk does not enter from here. */
    default void detour(Item link, boolean walkedElsewhere) {}

    /** Receives a sentence that names an item and says why it could not be read. */
    void unreadable(String cause);
  }

  private final Root root;
  private final Visitor visitor;
  private final List<Path> starts;
  private final Set<Path> covered;

  private TreeWalk(Root root, List<Item> starts, Visitor visitor) {
    this.root = root;
    this.visitor = visitor;
    this.starts = starts.stream().map(Item::real).toList();
    this.covered = new HashSet<>(this.starts);
  }

  public static void walk(Root root, List<Item> starts, Visitor visitor) throws IOException {
    TreeWalk walk = new TreeWalk(root, starts, visitor);
    Set<Path> done = new HashSet<>();
    for (Item start : starts) {
      visitor.start(start);
      if (!done.add(Files.isDirectory(start.real()) ? start.real() : start.met())) {
        continue;
      }
      try {
        if (Files.isDirectory(start.real(), LinkOption.NOFOLLOW_LINKS)) {
          walk.enter(start, 0);
        } else if (Files.isRegularFile(start.real(), LinkOption.NOFOLLOW_LINKS)) {
          visitor.file(start);
        } else {
          visitor.noFile(start);
        }
      } catch (IOException failure) {
        throw new IOException(describe(start, failure), failure);
      }
    }
  }

  /** The file system's own exceptions give a path and no cause. */
  public static String describe(Item item, IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return item.label() + " cannot be read: permission denied";
    }
    return failure instanceof NoSuchFileException
        ? item.label() + " cannot be read: " + failure.getMessage() + " does not exist"
        : String.valueOf(failure.getMessage());
  }

  private void enter(Item directory, int depth) throws IOException {
    if (depth > MAX_DEPTH) {
      throw new IOException(directory.label() + " lies deeper than the limit of " + MAX_DEPTH);
    }
    if (isKernelView(directory.real())) {
      return;
    }
    visitor.directory(directory);
    String label = directory.label();
    String prefix = label.isEmpty() || label.endsWith("/") ? label : label + "/";
    try (DirectoryStream<Path> children = Files.newDirectoryStream(directory.real())) {
      for (Path child : children) {
        String name = String.valueOf(child.getFileName());
        Item item = new Item(prefix + name, name, child);
        try {
          visit(item, depth + 1);
        } catch (IOException failure) {
          visitor.unreadable(describe(item, failure));
        }
      }
    } catch (DirectoryIteratorException failure) {
      throw new IOException("cannot list " + label, failure);
    }
  }

  private void visit(Item item, int depth) throws IOException {
    BasicFileAttributes kind =
        Files.readAttributes(item.real(), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    if (kind.isSymbolicLink()) {
      Optional<Path> target = root.real(item.real());
      if (target.isPresent() && !isKernelView(target.get())) {
        follow(new Item(item.label(), item.name(), target.get(), item.met()), depth);
      } else {
        visitor.noFile(item);
      }
    } else if (covered.contains(item.real())) {
      return;
    } else if (kind.isDirectory()) {
      enter(item, depth);
    } else if (kind.isRegularFile()) {
      visitor.file(item);
    } else {
      visitor.noFile(item);
    }
  }

  private void follow(Item link, int depth) throws IOException {
    boolean leavesTree = !isCovered(link.real());
    if (Files.isRegularFile(link.real())) {
      visitor.link(link);
      if (leavesTree) {
        visitor.file(link);
      } else {
        visitor.linkWithin(link);
      }
    } else if (!Files.isDirectory(link.real())) {
      visitor.noFile(link);
    } else if (leavesTree && starts.stream().noneMatch(start -> start.startsWith(link.real()))) {
      covered.add(link.real());
      enter(link, depth);
    } else {
      visitor.detour(link, !leavesTree);
    }
  }

  private boolean isCovered(Path path) {
    for (Path above = path; above != null; above = above.getParent()) {
      if (covered.contains(above)) {
        return true;
      }
    }
    return false;
  }

  /** Reading some of these never ends. */
  private boolean isKernelView(Path path) {
    Path inside = root.directory().relativize(path);
    return KERNEL_DIRECTORIES.contains(inside.getName(0).toString())
        && !inside.startsWith("dev/shm");
  }
}
