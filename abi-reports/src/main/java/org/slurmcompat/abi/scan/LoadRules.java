package org.slurmcompat.abi.scan;

import org.slurmcompat.matrix.rules.Rule;
import org.slurmcompat.matrix.rules.RuleBook;

/** What can go wrong between a file and the libraries that the loader finds for it. */
public final class LoadRules {
  public static final RuleBook BOOK = RuleBook.load(LoadRules.class, "load");

  static final Rule VERSION_MISSING = BOOK.get("load.version-missing");
  static final Rule SYMBOL_MISSING = BOOK.get("load.symbol-missing");
  static final Rule LIBRARY_MISSING = BOOK.get("load.library-missing");
  static final Rule PLUGIN_MISSING = BOOK.get("load.plugin-missing");
  static final Rule PMIX = BOOK.get("load.pmix");
  static final Rule LINK = BOOK.get("load.link");
  static final Rule OWN_SLURM = BOOK.get("load.own-slurm");

  private LoadRules() {}
}
