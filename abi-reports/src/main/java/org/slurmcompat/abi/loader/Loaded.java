package org.slurmcompat.abi.loader;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.elf.Linkage;

/**
 * One file of a process.
 *
 * @param name the name by which it was asked for
 * @param path its real path on this machine
 * @param origin the directory in which it was found, which for a link is not that of {@code path}
 * @param by the file that asked for it; null for the first
 */
public record Loaded(String name, Path path, Path origin, Linkage linkage, @Nullable Loaded by) {
  /** The file with which a process starts. */
  public static Loaded first(String name, Path path, Linkage linkage) {
    return new Loaded(name, path, path.resolveSibling(""), linkage, null);
  }

  /** The files from the first down to this one. */
  public List<Loaded> lineage() {
    Deque<Loaded> files = new ArrayDeque<>();
    for (Loaded file = this; file != null; file = file.by()) {
      files.push(file);
    }
    return List.copyOf(files);
  }
}
