package org.slurmcompat.abi.dwarf;

import java.util.ArrayList;
import java.util.List;
import org.slurmcompat.abi.elf.Cursor;

/**
 * Reads the file names at the head of a line table, by which entries say where they were defined.
 */
final class SourceFiles {
  private static final int CONTENT_PATH = 1;

  private SourceFiles() {}

  static List<String> read(Unit unit, long offset) {
    Cursor in = unit.sections.lines.at(offset);
    int offsetSize = in.u32() == 0xffffffffL ? 8 : 4;
    int version = in.skip(offsetSize == 8 ? 8 : 0).u16();
    in.skip((version >= 5 ? 2L : 0L) + offsetSize + (version >= 4 ? 5 : 4));
    in.skip(in.u8() - 1L);
    if (version >= 5) {
      describedPaths(unit, in, offsetSize); // the directories
      return describedPaths(unit, in, offsetSize);
    }
    while (!in.string().isEmpty()) {
      // Directories come first, and base names need none.
    }
    List<String> names = new ArrayList<>(List.of(""));
    for (String path = in.string(); !path.isEmpty(); path = in.string()) {
      names.add(baseName(path));
      in.uleb();
      in.uleb();
      in.uleb();
    }
    return names;
  }

  /** DWARF 5 first describes the columns of the table, then gives the rows. */
  private static List<String> describedPaths(Unit unit, Cursor in, int offsetSize) {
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
    List<String> names = new ArrayList<>();
    for (long row = 0; row < rows; row++) {
      for (int i = 0; i < contents.length; i++) {
        // The assembler writes this table, and may choose narrower offsets than the compiler did.
        boolean offset = forms[i] == Form.LINE_STRP || forms[i] == Form.STRP;
        long value = offset ? in.unsigned(offsetSize) : Form.read(forms[i], in, unit);
        if (contents[i] == CONTENT_PATH) {
          names.add(baseName(unit.string(forms[i], value, in)));
        }
      }
    }
    return names;
  }

  private static String baseName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
