package org.slurmcompat.abi.diff;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.slurmcompat.abi.dwarf.DebugFiles;
import org.slurmcompat.abi.dwarf.DebugTypes;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.elf.Linkage;
import org.slurmcompat.abi.elf.Symbol;
import org.slurmcompat.abi.files.Root;
import org.slurmcompat.abi.model.Abi;
import org.slurmcompat.abi.model.Baseline;
import org.slurmcompat.abi.model.Export;

/** Reads a binary interface from a library or a baseline. */
public final class AbiReader {
  private AbiReader() {}

  /** Reads a file that the user named, telling a library from a baseline by its content. */
  public static Abi read(Path file, List<Path> debugDirectories) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException(
          file
              + (Files.isDirectory(file)
                  ? " is a directory; 'compat gate' compares directories"
                  : ": no such file"));
    }
    if (!ElfFile.isElf(file)) {
      return Baseline.read(file);
    }
    return library(file.toRealPath(), file.toString(), new DebugFiles(Root.HOST, debugDirectories));
  }

  /** Reads the library at the real path {@code path}, which errors call {@code label}. */
  public static Abi library(Path path, String label, DebugFiles debugFiles) throws IOException {
    try (ElfFile file = ElfFile.open(path, label)) {
      Linkage linkage =
          Linkage.of(file)
              .orElseThrow(
                  () -> new IOException(label + " is not a shared library: nothing to compare"));
      List<Symbol> exported =
          Linkage.symbols(file).stream()
              .filter(symbol -> symbol.defined() && symbol.kind() != Symbol.Kind.OTHER)
              .sorted(Comparator.comparing(Symbol::name).thenComparing(Symbol::version))
              .toList();
      DebugTypes debug = DebugTypes.read(path, file, exported, debugFiles);
      return new Abi(
          String.valueOf(path.getFileName()),
          linkage.soname(),
          linkage.architecture(),
          List.copyOf(linkage.definedVersions()),
          exported.stream().map(symbol -> export(symbol, debug)).toList(),
          debug.types());
    }
  }

  private static Export export(Symbol symbol, DebugTypes debug) {
    Export.Kind kind =
        switch (symbol.kind()) {
          case VARIABLE -> Export.Kind.VARIABLE;
          case THREAD_LOCAL -> Export.Kind.THREAD_LOCAL;
          default -> Export.Kind.FUNCTION;
        };
    return new Export(
        symbol.name(),
        symbol.version(),
        symbol.hidden(),
        kind,
        kind == Export.Kind.FUNCTION ? 0 : symbol.size(),
        debug.ofSymbol().getOrDefault(symbol, Export.UNTYPED));
  }
}
