package org.slurmcompat.codecs.meaning;

import java.util.Optional;

/**
 * 25.05 split PrologEpilogTimeout in two. An older client is shown the longer, which neither script
 * may exceed.
 */
public final class ScriptTimeout implements Meaning {
  private static final String SHARED = "prolog_epilog_timeout";

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.has(crossing.fieldName())) {
      return Optional.empty();
    }
    if (crossing.has(SHARED)) {
      SourceField shared = crossing.read(SHARED);
      return Optional.of(Rule.number(row -> row.number(shared)));
    }
    SourceField prolog = crossing.read("prolog_timeout");
    SourceField epilog = crossing.read("epilog_timeout");
    return Optional.of(Rule.number(row -> Math.max(row.number(prolog), row.number(epilog))));
  }
}
