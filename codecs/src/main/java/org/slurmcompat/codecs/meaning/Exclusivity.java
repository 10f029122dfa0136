package org.slurmcompat.codecs.meaning;

import java.util.Optional;

/** What a job keeps to itself. Before 26.05 that is one part of the field {@code shared}. */
public final class Exclusivity implements Meaning {
  private static final long NOTHING = 0;
  private static final long NODES = 1;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.has(crossing.fieldName())) {
      return Optional.empty();
    }
    SourceField shared = crossing.read("shared");
    return Optional.of(Rule.number(row -> ofShared(row.number(shared))));
  }

  private static long ofShared(long shared) {
    return switch ((int) shared) {
      case 0 -> NODES;
      case 2, 3, 4 -> shared; // user, MCS and topology have the same numbers in both fields
      default -> NOTHING;
    };
  }
}
