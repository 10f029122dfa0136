package org.slurmcompat.abi.dwarf;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.slurmcompat.abi.elf.Cursor;

/**
 * Reads the file names at the head of a line table, by which entries say where they were defined.
 */
final class SourceFiles {
  private static final int CONTENT_PATH = 1;
  private static final int CONTENT_DIRECTORY = 2;

  /**
   * Where the headers of the system, a compiler, and Guix's, Nix's, Spack's and conda's packages
   * lie.
   */
  private static final Pattern INSTALLED =
      Pattern.compile(
          "(/usr(/local)?/include|.*/sysroot|.*/lib(64)?/(gcc|clang)"
              + "|.*/((gnu|nix)/store|opt/spack)/.*/include|.*/(conda-prefix|_h_env[^/]*)/include)/.*");

  private record Row(String path, long directory) {}

  private SourceFiles() {}

  static List<String> read(Unit unit, long offset) {
    Cursor in = unit.sections.lines.at(offset);
    int offsetSize = in.u32() == 0xffffffffL ? 8 : 4;
    int version = in.skip(offsetSize == 8 ? 8 : 0).u16();
    in.skip((version >= 5 ? 2L : 0L) + offsetSize + (version >= 4 ? 5 : 4));
    in.skip(in.u8() - 1L);
    if (version >= 5) {
      List<String> directories = rows(unit, in, offsetSize).stream().map(Row::path).toList();
      return rows(unit, in, offsetSize).stream().map(row -> name(row, directories)).toList();
    }
    List<String> directories = new ArrayList<>(List.of(""));
    for (String path = in.string(); !path.isEmpty(); path = in.string()) {
      directories.add(path);
    }
    List<String> names = new ArrayList<>(List.of(""));
    for (String path = in.string(); !path.isEmpty(); path = in.string()) {
      names.add(name(new Row(path, in.uleb()), directories));
      in.uleb();
      in.uleb();
    }
    return names;
  }

  /** DWARF 5 first describes the columns of the table, then gives the rows. */
  private static List<Row> rows(Unit unit, Cursor in, int offsetSize) {
    int[] contents = new int[in.u8()];
    int[] forms = new int[contents.length];
    for (int i = 0; i < contents.length; i++) {
      contents[i] = (int) in.uleb();
      forms[i] = (int) in.uleb();
    }
    long rows = in.uleb();
    if (rows > in.remaining()) {
      throw new BadDwarf("a line table lists more files than it holds");
    }
    List<Row> names = new ArrayList<>();
    for (long row = 0; row < rows; row++) {
      String path = "";
      long directory = -1;
      for (int i = 0; i < contents.length; i++) {
        // The assembler writes this table, and may choose narrower offsets than the compiler did.
        boolean offset = forms[i] == Form.LINE_STRP || forms[i] == Form.STRP;
        long value = offset ? in.unsigned(offsetSize) : Form.read(forms[i], in, unit);
        if (contents[i] == CONTENT_PATH) {
          path = unit.string(forms[i], value, in);
        } else if (contents[i] == CONTENT_DIRECTORY) {
          directory = value;
        }
      }
      names.add(new Row(path, directory));
    }
    return names;
  }

  /** The base name, in angle brackets for an installed header of another package than Slurm. */
  private static String name(Row file, List<String> directories) {
    boolean listed =
        !file.path().startsWith("/")
            && file.directory() >= 0
            && file.directory() < directories.size();
    String path = (listed ? directories.get((int) file.directory()) + "/" : "") + file.path();
    String base = path.substring(path.lastIndexOf('/') + 1);
    boolean foreign =
        base.endsWith(".h")
            && !path.endsWith("/slurm/" + base)
            && INSTALLED.matcher(path).matches();
    return foreign ? "<" + base + ">" : base;
  }
}
