package org.slurmcompat.abi.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slurmcompat.abi.elf.Cursor;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.elf.Linkage;
import org.slurmcompat.abi.elf.Symbol;
import org.slurmcompat.matrix.software.PluginStamp;
import org.slurmcompat.matrix.software.Version;

/**
 * What a scan needs to know of one program, library or plugin.
 *
 * @param imports the names that it cannot do without
 * @param openMpi its version, if it is Open MPI's library
 */
public record Binary(
    Linkage linkage,
    String interpreter,
    List<String> imports,
    Optional<PluginStamp> stamp,
    Optional<Version> openMpi) {
  private static final int MAX_TEXT_BYTES = 256;
  private static final Pattern DOTTED = Pattern.compile("\\d{1,4}\\.\\d{1,4}\\.\\d{1,4}(?!\\d)");

  /** Empty for a file that the loader does not link. */
  public static Optional<Binary> read(ElfFile file) throws IOException {
    Optional<Linkage> linkage = Linkage.of(file);
    if (linkage.isEmpty()) {
      return Optional.empty();
    }
    List<Symbol> symbols = Linkage.symbols(file);
    return Optional.of(
        new Binary(
            linkage.get(),
            file.interpreter(),
            symbols.stream().filter(s -> !s.defined() && !s.weak()).map(Symbol::name).toList(),
            file.parse(() -> stamp(file, symbols)),
            text(file, symbols, "ompi_version_string")
                .filter(text -> DOTTED.matcher(text).find())
                .map(Version::parse)));
  }

  /** Other programs' plugins use these names too, but not with a type in Slurm's form. */
  private static Optional<PluginStamp> stamp(ElfFile file, List<Symbol> symbols)
      throws IOException {
    Optional<String> type =
        text(file, symbols, "plugin_type").filter(text -> text.matches("spank|\\w+/[\\w./-]+"));
    Optional<Cursor> version =
        value(file, symbols, "plugin_version").filter(bytes -> bytes.remaining() == Integer.BYTES);
    return type.isPresent() && version.isPresent()
        ? Optional.of(new PluginStamp(type.get(), (int) version.get().u32()))
        : Optional.empty();
  }

  private static Optional<String> text(ElfFile file, List<Symbol> symbols, String name)
      throws IOException {
    return value(file, symbols, name)
        .map(
            bytes -> new String(bytes.take(bytes.remaining()), UTF_8).replaceFirst("(?s)\0.*", ""));
  }

  private static Optional<Cursor> value(ElfFile file, List<Symbol> symbols, String name)
      throws IOException {
    for (Symbol symbol : symbols) {
      if (symbol.name().equals(name)
          && symbol.defined()
          && symbol.kind() == Symbol.Kind.VARIABLE
          && symbol.size() <= MAX_TEXT_BYTES) {
        return file.valueOf(symbol);
      }
    }
    return Optional.empty();
  }
}
