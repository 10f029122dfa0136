package org.slurmcompat.codecs.meaning;

import java.util.Optional;

/**
 * The licences that a job holds. Before 25.05 a job could not ask for one licence or another, so a
 * job that runs or is suspended holds just what it asked for.
 */
public final class AllocatedLicenses implements Meaning {
  private static final long BASE_STATE = 0xff;
  private static final long RUNNING = 1;
  private static final long SUSPENDED = 2;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.has(crossing.fieldName())) {
      return Optional.empty();
    }
    SourceField state = crossing.read("job_state");
    SourceField requested = crossing.read("licenses");
    return Optional.of(
        new Rule.Either(
            row -> {
              long base = row.number(state) & BASE_STATE;
              return base == RUNNING || base == SUSPENDED;
            },
            new Rule.Copy(requested),
            new Rule.Constant(null)));
  }
}
