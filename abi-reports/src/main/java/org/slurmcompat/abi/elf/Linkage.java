package org.slurmcompat.abi.elf;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the dynamic loader needs to know of a file in order to find its libraries.
 *
 * @param soname empty if the file has none
 * @param definedVersions the symbol versions that it offers
 * @param neededVersions the symbol versions that it requires, by library
 */
public record Linkage(
    String architecture,
    String soname,
    List<String> needed,
    List<String> rpath,
    List<String> runpath,
    Set<String> definedVersions,
    Map<String, Set<String>> neededVersions) {

  /** Empty for a static program, an object file or separate debug data. */
  public static Optional<Linkage> of(ElfFile file) throws IOException {
    return file.parse(
        () -> {
          Optional<DynamicSection> dynamic = DynamicSection.of(file);
          return dynamic.isEmpty() ? Optional.empty() : Optional.of(dynamic.get().linkage());
        });
  }

  /** The symbols that {@code file} exports and imports. */
  public static List<Symbol> symbols(ElfFile file) throws IOException {
    return file.parse(
        () -> {
          Optional<DynamicSection> dynamic = DynamicSection.of(file);
          return dynamic.isEmpty() ? List.of() : dynamic.get().symbols();
        });
  }
}
