package org.slurmcompat.codecs.meaning;

import java.util.Optional;

/** A change in what a field's value means. A layout names its class after {@code as}. */
public interface Meaning {
  /**
   * How to compute the target's field for this pair of releases.
   *
   * @return empty where the field is copied, or takes its default, as it would without a meaning
   */
  Optional<Rule> rule(Crossing crossing);
}
