package org.slurmcompat.abi.scan;

import org.slurmcompat.matrix.rules.Rule;
import org.slurmcompat.matrix.rules.RuleBook;

/** What can go wrong between a file and the libraries that the loader finds for it. */
public final class LoadRules {
  public static final RuleBook BOOK = RuleBook.load(LoadRules.class, "load");

  static final Rule VERSION_MISSING = BOOK.get("load.version-missing");
  static final Rule SYMBOL_MISSING = BOOK.get("load.symbol-missing");
  static final Rule OWN_SLURM = BOOK.get("load.own-slurm");

  private LoadRules() {}
}
