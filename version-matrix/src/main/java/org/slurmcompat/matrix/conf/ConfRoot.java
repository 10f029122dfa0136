package org.slurmcompat.matrix.conf;

import java.nio.file.Path;
import java.util.function.UnaryOperator;

/**
 * The system that configuration files belong to.
 *
 * @param directory where its absolute paths start
 * @param links gives the file that holds a path's content, for links that must stay in the root
 */
public record ConfRoot(Path directory, UnaryOperator<Path> links) {
  public static final ConfRoot HOST = at(Path.of("/"));

  /** A root whose links this machine may follow. */
  public static ConfRoot at(Path directory) {
    return new ConfRoot(directory, UnaryOperator.identity());
  }

  /** The path that a name in a file means; a relative one starts beside {@code from}. */
  public Path resolve(Path from, String name) {
    return name.startsWith("/")
        ? directory.resolve(Path.of("/").relativize(Path.of(name).normalize()))
        : from.resolveSibling(name);
  }

  public Path real(Path path) {
    return links.apply(path);
  }
}
