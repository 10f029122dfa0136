package org.slurmcompat.codecs.meaning;

import java.util.Optional;

/**
 * Whether other jobs may use a job's resources. Before 26.05 that is one part of the field {@code
 * shared}. A job that leaves it to its partition shows as OK, as the cluster's own client has it.
 */
public final class Oversubscription implements Meaning {
  private static final int SHARED_ON_REQUEST = 1;
  private static final int LEFT_TO_PARTITION = 0xfffe;
  private static final long NO = 0;
  private static final long YES = 1;
  private static final long OK = 2;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.has(crossing.fieldName())) {
      return Optional.empty();
    }
    SourceField shared = crossing.read("shared");
    return Optional.of(
        Rule.number(
            row ->
                switch ((int) row.number(shared)) {
                  case SHARED_ON_REQUEST -> YES;
                  case LEFT_TO_PARTITION -> OK;
                  default -> NO;
                }));
  }
}
