package org.slurmcompat.abi.gate;

import org.slurmcompat.matrix.rules.Rule;
import org.slurmcompat.matrix.rules.RuleBook;

/** The rules that only a comparison of whole installations can break. */
public final class GateRules {
  public static final RuleBook BOOK = RuleBook.load(GateRules.class, "gate");

  static final Rule LIBRARY_REMOVED = BOOK.get("gate.library-removed");
  static final Rule OTHER_VERSION = BOOK.get("gate.other-version");
  static final Rule UNUSED_WAIVER = BOOK.get("gate.unused-waiver");

  private GateRules() {}
}
