package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.meaning.ShowFlags.SHOW_DETAIL;

import java.util.Optional;

/**
 * Up to 24.05 each listed job repeats the request's flags, and scontrol prints its details only if
 * they say so. Later replies show that details were asked for by holding the job's resources.
 */
public final class ShownDetail implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.has(crossing.fieldName())) {
      return Optional.empty();
    }
    SourceField heldNodes = crossing.read("held_node_count");
    return Optional.of(Rule.number(row -> row.number(heldNodes) == NO_VAL ? 0 : SHOW_DETAIL));
  }
}
