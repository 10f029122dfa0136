package org.slurmcompat.matrix.conf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The system that configuration files belong to.
 *
 * @param directory where its absolute paths start
 * @param links gives the file that holds a path's content, for links that must stay in the root
 * @param drafts contents that stand in for those of some files, as ISO 8859-1 so that any byte fits
 */
public record ConfRoot(Path directory, UnaryOperator<Path> links, Map<Path, String> drafts) {
  public static final ConfRoot HOST = at(Path.of("/"));

  public ConfRoot(Path directory, UnaryOperator<Path> links) {
    this(directory, links, Map.of());
  }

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

  /** What the system itself calls a file. */
  public String nameOf(Path file) {
    return (file.startsWith(directory) ? Path.of("/").resolve(directory.relativize(file)) : file)
        .toString();
  }

  public Path real(Path path) {
    return links.apply(path);
  }

  public ConfRoot with(Map<Path, String> contents) {
    return new ConfRoot(directory, links, Map.copyOf(contents));
  }

  public boolean has(Path file) {
    return drafts.containsKey(file) || Files.exists(real(file));
  }

  /** The first {@code limit} bytes of a file. */
  public byte[] read(Path file, int limit) throws IOException {
    String draft = drafts.get(file);
    if (draft != null) {
      return draft.getBytes(ISO_8859_1);
    }
    try (InputStream in = new FileInputStream(real(file).toFile())) {
      return in.readNBytes(limit);
    } catch (IOException e) {
      throw new IOException("cannot read " + e.getMessage(), e);
    }
  }
}
