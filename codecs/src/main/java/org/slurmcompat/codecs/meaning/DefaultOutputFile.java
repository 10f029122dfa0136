package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/**
 * Where a listed job writes. From 25.11 the controller fills in the default of a batch job, and
 * clients no longer do, so they would show none.
 */
public final class DefaultOutputFile implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from().isAtLeast(Release.V25_11) || crossing.to().isBefore(Release.V25_11)) {
      return Optional.empty();
    }
    SourceField file = crossing.read(crossing.fieldName());
    SourceField isBatch = crossing.read("batch_flag");
    SourceField array = crossing.read("array_job_id");
    return Optional.of(
        new Rule.Either(
            row -> row.isNull(file) && row.number(isBatch) != 0,
            new Rule.Either(
                row -> row.number(array) == 0,
                new Rule.Constant("slurm-%j.out"),
                new Rule.Constant("slurm-%A_%a.out")),
            new Rule.Copy(file)));
  }
}
