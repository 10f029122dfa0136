package org.slurmcompat.abi.scan;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.NameTable;
import org.slurmcompat.matrix.NameTable.Row;
import org.slurmcompat.matrix.Release;

/** The names that each release exports, for when that release is not at hand. */
final class SlurmSymbols {
  private static final Pattern NAME = Pattern.compile("(slurm|slurmdb|spank)_.*");

  private SlurmSymbols() {}

  /** Whether a name is of those that the table covers. */
  static boolean covers(String name) {
    return NAME.matcher(name).matches();
  }

  static boolean exports(Release release, String name) {
    Row row = Table.BY_NAME.get(name);
    return row != null && row.worksIn(release);
  }

  /** Loaded on first use, which most scans never come to. */
  private static final class Table {
    static final Map<String, Row> BY_NAME = new HashMap<>();

    static {
      for (Row row : NameTable.load(SlurmSymbols.class, "symbols.table", name -> name).rows()) {
        for (String name : row.name().split(" ", -1)) {
          BY_NAME.put(name, row);
        }
      }
    }
  }
}
