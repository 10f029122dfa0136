package org.slurmcompat.codecs.meaning;

import java.util.Optional;

/** Before 22.05 commands count all of a node's CPUs as usable, specialized ones included. */
public final class EffectiveCpus implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.has(crossing.fieldName())) {
      return Optional.empty();
    }
    SourceField cpus = crossing.read("cpus");
    return Optional.of(Rule.number(row -> row.number(cpus)));
  }
}
