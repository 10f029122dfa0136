package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/**
 * A job as the user typed it. From 26.05 that may be a SLUID. An older controller calls it an
 * invalid job id, an answer that scancel hides, so the job would run on unnoticed.
 */
public final class JobIdText implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from().isBefore(Release.V26_05) || crossing.to().isAtLeast(Release.V26_05)) {
      return Optional.empty();
    }
    SourceField jobs = crossing.read(crossing.fieldName());
    Direction direction = crossing.direction();
    return Optional.of(
        Rule.value(
            row -> {
              String text = row.text(jobs);
              if (text != null && (text.startsWith("s") || text.contains(",s"))) {
                throw direction.lacking(
                    "naming a job by its SLUID", release -> release.isAtLeast(Release.V26_05));
              }
              return text;
            }));
  }
}
