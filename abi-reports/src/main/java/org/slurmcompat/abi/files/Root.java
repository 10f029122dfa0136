package org.slurmcompat.abi.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.stream.Stream;

/** A directory that stands for {@code /}: no link or {@code ..} leads out of it. */
public record Root(Path directory) {
  public static final Root HOST = new Root(Path.of("/"));

  /** Linux gives up after as many. */
  private static final int MAX_LINKS = 40;

  public static Root of(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      throw new IOException(directory + " is not a directory");
    }
    return new Root(directory.toRealPath());
  }

  /** The existing file that a program inside this root calls {@code name}, links followed. */
  public Optional<Path> find(String name) {
    try {
      return follow(directory, Path.of(name)).filter(Files::exists);
    } catch (InvalidPathException unnameable) {
      return Optional.empty();
    }
  }

  /** The existing file that {@code path}, a path of this machine below the root, leads to. */
  public Optional<Path> real(Path path) {
    return follow(directory, directory.relativize(path)).filter(Files::exists);
  }

  /** A path that does not exist, for one that {@link #real} does not find. */
  public Path absent(Path path) {
    return follow(directory, directory.relativize(path)).orElse(path);
  }

  /** Whether {@code directory} is a whole system or store, whose absolute paths mean itself. */
  public static boolean isImage(Path directory) {
    return isSystem(directory) || hasAny(directory, "gnu/store", "nix/store");
  }

  /** The nearest system that holds a path of this machine, which may be the machine itself. */
  public static Root around(Path path) {
    for (Path above = path.getParent(); above != null; above = above.getParent()) {
      if (isSystem(above)) {
        return new Root(above);
      }
    }
    return HOST;
  }

  /** Where {@code path} would lie with the links of its directories followed, but not its own. */
  public Path beside(Path path) {
    Path parent = path.getParent();
    return parent == null || path.equals(directory) || path.endsWith("..") || path.endsWith(".")
        ? real(path).orElse(path)
        : real(parent).orElse(parent).resolve(path.getFileName());
  }

  private static boolean isSystem(Path directory) {
    return hasAny(directory, "etc/os-release", "usr/lib/os-release");
  }

  private static boolean hasAny(Path directory, String... marks) {
    return Stream.of(marks)
        .anyMatch(mark -> Files.exists(directory.resolve(mark), LinkOption.NOFOLLOW_LINKS));
  }

  /** What a program inside this root calls {@code path}. */
  public String nameOf(Path path) {
    return "/" + directory.relativize(path);
  }

  /** Where {@code path} leads from {@code start}, existing or not; empty if its links loop. */
  Optional<Path> follow(Path start, Path path) {
    Deque<Path> pending = new ArrayDeque<>();
    path.forEach(pending::add);
    Path current = start;
    int links = 0;
    while (!pending.isEmpty()) {
      Path step = pending.pop();
      if (step.toString().equals("..")) {
        current = current.equals(directory) ? current : current.resolve(step).normalize();
        continue;
      }
      Path next = current.resolve(step).normalize();
      if (!Files.isSymbolicLink(next)) {
        current = next;
        continue;
      }
      Path target;
      try {
        target = Files.readSymbolicLink(next);
      } catch (IOException vanished) {
        return Optional.empty();
      }
      if (++links > MAX_LINKS) {
        return Optional.empty();
      }
      for (int i = target.getNameCount() - 1; i >= 0; i--) {
        pending.push(target.getName(i));
      }
      current = target.isAbsolute() ? directory : current;
    }
    return Optional.of(current);
  }
}
