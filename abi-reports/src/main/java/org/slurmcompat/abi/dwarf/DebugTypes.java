package org.slurmcompat.abi.dwarf;

import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.elf.Symbol;
import org.slurmcompat.abi.model.CType;

/**
 * The types that a library's exported symbols reach.
 *
 * @param ofSymbol each described symbol's place in {@code types}
 */
public record DebugTypes(List<CType> types, Map<Symbol, Integer> ofSymbol) {
  private static final DebugTypes NONE = new DebugTypes(List.of(TypeTable.VOID), Map.of());

  /** Describes what it can of {@code exported}: nothing, if no debug data is found. */
  public static DebugTypes read(Path path, ElfFile library, List<Symbol> exported, DebugFiles files)
      throws IOException {
    Optional<Path> found = library.parse(() -> files.of(path, library));
    if (found.isEmpty()) {
      return NONE;
    }
    String label =
        found.get().equals(path) ? library.label() : "the debug file of " + library.label();
    try (ElfFile debug = ElfFile.open(found.get(), label)) {
      return debug.parse(
          () -> {
            if (!DebugFiles.needsShared(debug)) {
              return describe(debug, null, exported);
            }
            Optional<Path> sharedPath = files.sharedBy(found.get(), debug);
            if (sharedPath.isEmpty()) {
              return NONE;
            }
            try (ElfFile shared = ElfFile.open(sharedPath.get())) {
              return describe(debug, new DebugSections(shared, null), exported);
            }
          });
    } catch (BadDwarf bad) {
      throw new IOException(label + " has corrupt debug data: " + bad.getMessage(), bad);
    }
  }

  private static DebugTypes describe(
      ElfFile debug, @Nullable DebugSections shared, List<Symbol> exported) throws IOException {
    Definitions definitions = new Definitions(new DebugSections(debug, shared));
    TypeTable table = new TypeTable(definitions);
    Map<Long, List<Symbol>> aliases = exported.stream().collect(groupingBy(Symbol::address));
    Map<Symbol, Integer> ofSymbol = new HashMap<>();
    for (Symbol symbol : exported) {
      // C++ needs a model of classes that this reader lacks; the report counts what is left out.
      Entry definition =
          symbol.name().startsWith("_Z")
              ? null
              : definitions.of(symbol, aliases.getOrDefault(symbol.address(), List.of()));
      if (definition != null) {
        ofSymbol.put(symbol, table.add(definition));
      }
    }
    return new DebugTypes(table.finish(), ofSymbol);
  }
}
