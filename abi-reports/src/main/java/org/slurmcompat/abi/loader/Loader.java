package org.slurmcompat.abi.loader;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.elf.Linkage;
import org.slurmcompat.abi.files.Root;

/**
 * Follows ld.so(8): a name with a slash is a path; any other is sought among the files already
 * loaded, then in RPATH, the library path, RUNPATH and the system's directories.
 */
public final class Loader {
  /** Lookups and libraries are remembered up to these numbers, so that memory stays flat. */
  private static final int REMEMBERED_LOOKUPS = 4096;

  private static final int REMEMBERED_LIBRARIES = 1024;
  private static final Pattern ORIGIN = Pattern.compile("\\$(ORIGIN\\b|\\{ORIGIN})");
  private static final Pattern LIB = Pattern.compile("\\$(LIB\\b|\\{LIB})");
  private static final Pattern STORE = Pattern.compile("/(gnu|nix)/store/");

  private record Found(Path real, Path met) {}

  private final Root root;
  private final List<String> libraryPath;
  private final Map<String, Path> preferred;
  private final Map<String, Path> installed;
  private final SystemDirectories system;
  private final Map<String, Optional<Found>> lookups = new Recent<>(REMEMBERED_LOOKUPS);
  private final Map<Path, Optional<Linkage>> libraries = new Recent<>(REMEMBERED_LIBRARIES);

  /**
   * Makes a loader for the files of one system.
   *
   * @param libraryPath stands for LD_LIBRARY_PATH, as names inside the root
   * @param preferred real files by soname that are taken without a search
   * @param installed real files by soname that count as being in the system's directories
   */
  public Loader(
      Root root, List<String> libraryPath, Map<String, Path> preferred, Map<String, Path> installed)
      throws IOException {
    this.root = root;
    this.libraryPath = libraryPath;
    this.preferred = preferred;
    this.installed = installed;
    this.system = new SystemDirectories(root);
  }

  /** Whether a path lies in the store of Guix or Nix. */
  public static boolean isInStore(String path) {
    return STORE.matcher(path).find();
  }

  /** Every need of {@code first} and of the libraries that it brings, in the loader's order. */
  public List<Need> load(Loaded first, String interpreter) {
    // The loader of a store knows only its own C library's directory.
    List<String> lastResort =
        isInStore(interpreter)
            ? List.of(SystemDirectories.directoryOf(interpreter))
            : system.of(first.linkage().architecture());
    List<Need> needs = new ArrayList<>();
    Map<String, Loaded> byName = new HashMap<>(Map.of(first.linkage().soname(), first));
    Map<Path, Loaded> byPath = new HashMap<>(Map.of(first.path(), first));
    Deque<Loaded> pending = new ArrayDeque<>(List.of(first));
    while (!pending.isEmpty()) {
      Loaded by = pending.remove();
      for (String name : by.linkage().needed()) {
        Optional<Loaded> found =
            Optional.ofNullable(byName.get(name)).or(() -> search(by, name, lastResort));
        if (found.isPresent() && byPath.putIfAbsent(found.get().path(), found.get()) == null) {
          pending.add(found.get());
          byName.putIfAbsent(found.get().linkage().soname(), found.get());
        }
        found.ifPresent(library -> byName.putIfAbsent(name, library));
        needs.add(new Need(by, name, found));
      }
    }
    return needs;
  }

  /** What {@code by} gets when it opens a library at run time. */
  public Need open(Loaded by, String name) {
    return new Need(by, name, search(by, name, system.of(by.linkage().architecture())));
  }

  private Optional<Loaded> search(Loaded by, String name, List<String> lastResort) {
    if (name.contains("/")) {
      return firstOf(by, name, expand(List.of(name), by), "");
    }
    List<String> rpath = new ArrayList<>();
    if (by.linkage().runpath().isEmpty()) {
      // RPATH, unlike RUNPATH, also serves the libraries further down.
      for (Loaded above = by; above != null; above = above.by()) {
        if (above.linkage().runpath().isEmpty()) {
          rpath.addAll(expand(above.linkage().rpath(), above));
        }
      }
    }
    String suffix = "/" + name;
    return among(by, name, preferred)
        .or(() -> firstOf(by, name, rpath, suffix))
        .or(() -> firstOf(by, name, libraryPath, suffix))
        .or(() -> firstOf(by, name, expand(by.linkage().runpath(), by), suffix))
        .or(() -> among(by, name, installed))
        .or(() -> firstOf(by, name, lastResort, suffix));
  }

  private Optional<Loaded> among(Loaded by, String name, Map<String, Path> files) {
    return Optional.ofNullable(files.get(name)).flatMap(path -> read(by, name, path, path));
  }

  private Optional<Loaded> firstOf(Loaded by, String name, List<String> places, String suffix) {
    for (String place : places) {
      Optional<Loaded> found =
          lookups
              .computeIfAbsent(place + suffix, this::find)
              .flatMap(it -> read(by, name, it.real(), it.met()));
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private Optional<Found> find(String name) {
    return root.find(name)
        .map(real -> new Found(real, root.beside(root.directory().resolve("./" + name))));
  }

  /** The loader passes over a library of another architecture. */
  private Optional<Loaded> read(Loaded by, String name, Path path, Path met) {
    return libraries
        .computeIfAbsent(path, Loader::linkage)
        .filter(linkage -> linkage.architecture().equals(by.linkage().architecture()))
        .map(linkage -> new Loaded(name, path, met.resolveSibling(""), linkage, by));
  }

  private static Optional<Linkage> linkage(Path path) {
    try (ElfFile file = ElfFile.open(path)) {
      return Linkage.of(file);
    } catch (IOException unusable) {
      return Optional.empty();
    }
  }

  /** Relative entries depend on the user's working directory, and are left out. */
  private List<String> expand(List<String> entries, Loaded owner) {
    List<String> expanded = new ArrayList<>();
    for (String entry : entries) {
      String origin = root.nameOf(owner.origin());
      String place = ORIGIN.matcher(entry).replaceAll(Matcher.quoteReplacement(origin));
      if (LIB.matcher(place).find()) {
        SystemDirectories.libNames(owner.linkage().architecture())
            .forEach(lib -> expanded.add(LIB.matcher(place).replaceAll(lib)));
      } else {
        expanded.add(place);
      }
    }
    expanded.removeIf(place -> !place.startsWith("/"));
    return expanded;
  }
}
