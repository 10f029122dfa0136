package org.slurmcompat.abi.dwarf;

/** Debug data that breaks the format. {@link DebugTypes} adds the name of the file. */
final class BadDwarf extends RuntimeException {
  private static final long serialVersionUID = 1;

  BadDwarf(String cause) {
    super(cause);
  }
}
