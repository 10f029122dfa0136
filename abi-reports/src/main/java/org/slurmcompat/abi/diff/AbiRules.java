package org.slurmcompat.abi.diff;

import org.slurmcompat.matrix.rules.Rule;
import org.slurmcompat.matrix.rules.RuleBook;

/** The ways in which one build of a library can differ from another. */
public final class AbiRules {
  public static final RuleBook BOOK = RuleBook.load(AbiRules.class, "abi");

  static final Rule ARCHITECTURE = BOOK.get("abi.architecture");
  static final Rule SONAME = BOOK.get("abi.soname");
  static final Rule VERSION_REMOVED = BOOK.get("abi.version-removed");
  static final Rule FUNCTION_REMOVED = BOOK.get("abi.function-removed");
  static final Rule VARIABLE_REMOVED = BOOK.get("abi.variable-removed");
  static final Rule SYMBOL_KIND = BOOK.get("abi.symbol-kind");
  static final Rule VARIABLE_SIZE = BOOK.get("abi.variable-size");
  static final Rule VARIABLE_TYPE = BOOK.get("abi.variable-type");
  static final Rule SIGNATURE = BOOK.get("abi.signature");
  static final Rule LAYOUT = BOOK.get("abi.layout");
  static final Rule ENUM = BOOK.get("abi.enum");
  static final Rule PRIVATE_TYPE = BOOK.get("abi.private-type");
  static final Rule FOREIGN_TYPE = BOOK.get("abi.foreign-type");
  static final Rule COMPATIBLE_CHANGE = BOOK.get("abi.compatible-change");
  static final Rule ADDED = BOOK.get("abi.added");

  private AbiRules() {}
}
