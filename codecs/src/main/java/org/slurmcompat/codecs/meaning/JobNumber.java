package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.Optional;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/**
 * A job's number. From 25.11 a request may leave it out and name the job by its SLUID alone, which
 * an older controller would read as "all jobs".
 */
public final class JobNumber implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (!crossing.isRequest()
        || crossing.from().isBefore(Release.V25_11)
        || crossing.to().isAtLeast(Release.V25_11)) {
      return Optional.empty();
    }
    SourceField jobId = crossing.read(crossing.fieldName());
    SourceField sluid = crossing.read("sluid");
    Direction direction = crossing.direction();
    return Optional.of(
        Rule.number(
            row -> {
              long number = row.number(jobId);
              if (row.number(sluid) != 0 && (number == NO_VAL || number == 0)) {
                throw direction.lacking(
                    "naming a job by its SLUID", release -> release.isAtLeast(Release.V25_11));
              }
              return number;
            }));
  }
}
