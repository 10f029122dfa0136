package org.slurmcompat.codecs.meaning;

import java.util.Optional;

/**
 * A limit that a daemon lacks, and that listings mark otherwise than requests. The field's default
 * means "leave it", and {@code sacctmgr dump} would write that as a number.
 */
public final class UnsetInListing implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.isRequest() || crossing.has(crossing.fieldName())) {
      return Optional.empty();
    }
    return Optional.of(new Rule.Constant(crossing.target().unset().get(0).value()));
  }
}
