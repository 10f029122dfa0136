package org.slurmcompat.codecs.meaning;

import java.util.Optional;

/** From 20.11 an accounted step repeats its job's number; without it sacct prints "Invalid". */
public final class JobOfStep implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    return crossing.has("job_id")
        ? Optional.empty()
        : crossing.readEnclosing("job_id").map(job -> Rule.number(row -> row.number(job)));
  }
}
