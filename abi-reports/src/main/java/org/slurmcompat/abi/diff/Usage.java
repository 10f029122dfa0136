package org.slurmcompat.abi.diff;

import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.elf.Linkage;
import org.slurmcompat.abi.elf.Symbol;
import org.slurmcompat.abi.model.Abi;
import org.slurmcompat.abi.model.Export;

/** What one program or library takes from other libraries. */
public record Usage(String file, Linkage linkage, Map<String, List<Symbol>> imports) {

  public static Usage of(ElfFile file) throws IOException {
    Linkage linkage =
        Linkage.of(file)
            .orElseThrow(() -> new IOException(file.label() + " is not dynamically linked"));
    // A program defines its own copy of a library's variable, which the loader fills.
    return new Usage(
        file.label(),
        linkage,
        Linkage.symbols(file).stream()
            .filter(
                symbol ->
                    !symbol.defined()
                        || (symbol.kind() == Symbol.Kind.VARIABLE && file.isProgram()))
            .collect(groupingBy(Symbol::name)));
  }

  /** Plugins use a library without naming it: the program that loads them brings it along. */
  public boolean uses(Abi library) {
    return names(library.name()) || library.exports().stream().anyMatch(this::uses);
  }

  public boolean names(String library) {
    return linkage.needed().stream()
        .anyMatch(name -> name.equals(library) || name.endsWith("/" + library));
  }

  boolean uses(Export export) {
    return imports.getOrDefault(export.name(), List.of()).stream()
        .anyMatch(
            symbol ->
                symbol.version().equals(export.version())
                    || (symbol.version().isEmpty() && !export.hidden()));
  }

  /** A weak import may go missing: its user checks before calling. */
  boolean requires(Export export) {
    return uses(export)
        && imports.getOrDefault(export.name(), List.of()).stream().anyMatch(s -> !s.weak());
  }

  boolean requiresVersion(Abi library, String version) {
    return linkage.neededVersions().getOrDefault(library.name(), Set.of()).contains(version);
  }
}
