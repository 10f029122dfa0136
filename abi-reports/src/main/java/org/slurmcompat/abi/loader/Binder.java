package org.slurmcompat.abi.loader;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.elf.Linkage;
import org.slurmcompat.abi.elf.Symbol;

/** Binds the symbols that the files of a process import to those that they export. */
public final class Binder {
  private static final int REMEMBERED_EXPORTS = 32;
  private static final int REMEMBERED_LIBRARIES = 1024;

  /** Exports are held as "name", and as "name@" followed by the version, if there is one. */
  private final Map<Path, Set<String>> exports = new Recent<>(REMEMBERED_EXPORTS);

  /** By a file and the libraries that it names, what they leave to the rest of a process. */
  private final Map<List<Path>, List<Symbol>> leftOver = new Recent<>(REMEMBERED_LIBRARIES);

  /** The files of a process, each once. */
  public static List<Loaded> files(Loaded first, List<Need> needs) {
    Map<Path, Loaded> files = new LinkedHashMap<>(Map.of(first.path(), first));
    needs.forEach(need -> need.found().ifPresent(it -> files.putIfAbsent(it.path(), it)));
    return List.copyOf(files.values());
  }

  /**
   * The imports of {@code file} that nothing defines.
   *
   * @param needs those of its whole process
   * @param scope the files of that process
   */
  public List<Symbol> unbound(Loaded file, List<Need> needs, List<Path> scope) throws IOException {
    List<Path> named = new ArrayList<>(List.of(file.path()));
    needs.stream()
        .filter(need -> need.by().path().equals(file.path()))
        .forEach(need -> need.found().ifPresent(it -> named.add(it.path())));
    List<Symbol> left = leftOver.get(named);
    if (left == null) {
      left = without(imports(file), named.subList(1, named.size()));
      leftOver.put(named, left);
    }
    return without(left, scope.stream().filter(path -> !named.contains(path)).toList());
  }

  private List<Symbol> without(List<Symbol> imports, List<Path> files) throws IOException {
    List<Symbol> left = new ArrayList<>(imports);
    for (int i = 0; i < files.size() && !left.isEmpty(); i++) {
      Set<String> offered = exports(files.get(i));
      left.removeIf(
          symbol ->
              symbol.version().isEmpty()
                  ? offered.contains(symbol.name())
                  : offered.contains(symbol.name() + "@" + symbol.version())
                      || offered.contains(symbol.name() + "@"));
    }
    return List.copyOf(left);
  }

  /** A program defines its copy of a library's variable, under the library's version. */
  private static List<Symbol> imports(Loaded file) throws IOException {
    Set<String> own = file.linkage().definedVersions();
    return symbols(file.path()).stream()
        .filter(it -> !it.weak())
        .filter(it -> !it.defined() || (!it.version().isEmpty() && !own.contains(it.version())))
        .toList();
  }

  private Set<String> exports(Path file) throws IOException {
    Set<String> names = exports.get(file);
    if (names == null) {
      names = new HashSet<>();
      for (Symbol symbol : symbols(file)) {
        if (symbol.defined()) {
          names.add(symbol.name());
          names.add(symbol.name() + "@" + symbol.version());
        }
      }
      exports.put(file, names);
    }
    return names;
  }

  private static List<Symbol> symbols(Path file) throws IOException {
    try (ElfFile elf = ElfFile.open(file)) {
      return Linkage.symbols(elf);
    }
  }
}
